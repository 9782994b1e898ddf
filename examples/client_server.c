/* A server and two clients, in one process, over links that delay packets and lose one in five.
 *
 * The server runs the race and sends every bike, packed, 20 times a second. Each client keeps two
 * worlds. The confirmed one is at the tick of the latest update. The predicted one is a copy of it,
 * run ahead with the player's own inputs, and is the one to draw. The second client joins late.
 * Both must end with the server's standings. */
#include <hoversim.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    BIKES = 6,
    CLIENTS = 2,
    LOSS_PERCENT = 20,
    /* The rest are in ticks, at 60 a second. */
    UPDATE_PERIOD = 3,
    MIN_DELAY = 3,
    MAX_DELAY = 6,
    RELIABLE_DELAY = 3 * MAX_DELAY, /* As if it had to be sent twice. */
    /* A client runs this far ahead of the server, so that its inputs arrive in time. A real one
     * works it out from the round trip's time. */
    LEAD = MAX_DELAY + 3,
    INPUTS_A_PACKET = 8, /* Each input is sent this many times over. */
    HISTORY = 256,
    LATE_JOIN = 15 * 60,
    LINGER = 60 /* The server goes on sending for this long after the race. */
};

static HsimError error;

static void require(bool succeeded)
{
    if (succeeded)
        return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static HsimWorld *create_world(const HsimTrack *track)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = BIKES;
    HsimWorld *world = hsim_world_create(&def, &error);
    require(world);
    return world;
}

static void set_intent(HsimWorld *world, HsimBikeId bike, const HsimPackedIntent *packed)
{
    HsimControlIntent intent;
    hsim_intent_unpack(packed, &intent);
    hsim_bike_set_intent(world, bike, &intent);
}

/* ---- The network, which stands in for sockets ---- */

typedef struct Packet {
    uint64_t tick;
    /* From the server: every bike as it was at `tick`. */
    uint32_t bike_count;
    HsimBikeId ids[BIKES];
    HsimPackedBike bikes[BIKES];
    /* From a client: its inputs for `tick` and the ticks before, the newest first. */
    HsimPackedIntent inputs[INPUTS_A_PACKET];
} Packet;

/* Carries packets one way, late, out of order or not at all. */
typedef struct LossyLink {
    Packet packets[MAX_DELAY + 1];
    uint64_t arrivals[MAX_DELAY + 1]; /* 0 for no packet. */
    uint32_t random, sent, lost;
} LossyLink;

typedef struct Connection {
    LossyLink up, down;
    /* The reliable channel, which carries a save and the id of the client's own bike. */
    void *save;
    uint64_t save_arrival;
    HsimBikeId bike;
} Connection;

static uint32_t roll(LossyLink *link, uint32_t sides)
{
    link->random = link->random * 1664525u + 1013904223u;
    return (link->random >> 16) % sides;
}

static void send_packet(LossyLink *link, const Packet *packet, uint64_t now)
{
    const uint64_t place = now % (MAX_DELAY + 1);
    const bool lost = roll(link, 100) < LOSS_PERCENT;
    link->packets[place] = *packet;
    link->arrivals[place] = lost ? 0 : now + MIN_DELAY + roll(link, MAX_DELAY - MIN_DELAY + 1);
    link->sent++;
    link->lost += lost;
}

/* The next packet that has arrived, or NULL. */
static const Packet *receive_packet(LossyLink *link, uint64_t now)
{
    for (int i = 0; i <= MAX_DELAY; i++) {
        if (link->arrivals[i] != 0 && link->arrivals[i] <= now) {
            link->arrivals[i] = 0;
            return &link->packets[i];
        }
    }
    return NULL;
}

/* ---- The server ---- */

typedef struct RemotePlayer {
    Connection *connection;
    HsimPackedIntent inputs[HISTORY];
    uint64_t input_ticks[HISTORY]; /* The tick that each is for. */
} RemotePlayer;

typedef struct Server {
    HsimWorld *world;
    RemotePlayer players[CLIENTS];
    int player_count;
} Server;

static void add_computer_bikes(Server *server)
{
    for (int i = 0; i < BIKES - CLIENTS; i++) {
        HsimBikeDef def = hsim_bike_def((HsimBikeClass)i);
        def.tags |= HSIM_TAG_AI;
        require(hsim_bike_add(server->world, &def, &error));
    }
}

/* The first player starts the race, and a later one enters it at the line. Either is a change that
 * no packed bike carries, so every client gets a save. That is all that a new client needs: it has
 * the tick, the sea, the race and the bikes with their ids. */
static void admit(Server *server, Connection *connection)
{
    HsimWorld *world = server->world;
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    connection->bike = hsim_bike_add(world, &racer, &error);
    require(connection->bike);
    HsimRaceDef race = hsim_race_def();
    race.laps = 1;
    require((server->player_count == 0 ? hsim_race_start(world, &race, &error)
                                       : hsim_race_enter(world, connection->bike,
                                                         &(HsimRaceEntry){0}, &error)) == HSIM_OK);

    const size_t size = hsim_world_save_size(world);
    connection->save = malloc(size);
    server->players[server->player_count++].connection = connection;
    for (int i = 0; i < server->player_count; i++) {
        Connection *to = server->players[i].connection;
        require(hsim_world_save(world, to->save, size, &error) == HSIM_OK);
        to->save_arrival = hsim_world_tick(world) + RELIABLE_DELAY;
    }
}

/* If this tick's input has not come, the bike holds its last. */
static void take_inputs(HsimWorld *world, RemotePlayer *player, uint64_t now)
{
    for (const Packet *packet; (packet = receive_packet(&player->connection->up, now));) {
        for (uint64_t age = 0; age < INPUTS_A_PACKET; age++) {
            player->inputs[(packet->tick - age) % HISTORY] = packet->inputs[age];
            player->input_ticks[(packet->tick - age) % HISTORY] = packet->tick - age;
        }
    }
    if (player->input_ticks[now % HISTORY] == now)
        set_intent(world, player->connection->bike, &player->inputs[now % HISTORY]);
}

static void serve_tick(Server *server, uint64_t now)
{
    for (int i = 0; i < server->player_count; i++)
        take_inputs(server->world, &server->players[i], now);
    hsim_world_step(server->world, 1);

    Packet update = {.tick = hsim_world_tick(server->world)};
    if (update.tick % UPDATE_PERIOD != 0)
        return;
    update.bike_count = hsim_world_bikes(server->world, update.ids, BIKES);
    for (uint32_t i = 0; i < update.bike_count; i++)
        hsim_bike_pack(server->world, update.ids[i], &update.bikes[i]);
    for (int i = 0; i < server->player_count; i++)
        send_packet(&server->players[i].connection->down, &update, now);
}

/* ---- A client ---- */

typedef struct Client {
    Connection *connection;
    HsimWorld *confirmed, *predicted;
    HsimBikeId bike; /* 0 until the first save has come. */
    HsimPackedIntent inputs[HISTORY];
    uint32_t corrections, small_corrections;
} Client;

/* The AI drives its own bikes, and the other player's holds the intent that was packed with it. */
static void run_until(const Client *client, HsimWorld *world, uint64_t tick)
{
    while (hsim_world_tick(world) < tick) {
        set_intent(world, client->bike, &client->inputs[hsim_world_tick(world) % HISTORY]);
        hsim_world_step(world, 1);
    }
}

static HsimVec3 position_of(const HsimWorld *world, HsimBikeId bike)
{
    HsimBikeState state;
    hsim_bike_get_state(world, bike, &state);
    return state.position;
}

static void apply_update(Client *client, const Packet *update)
{
    HsimWorld *world = client->confirmed;
    run_until(client, world, update->tick);
    for (uint32_t i = 0; i < update->bike_count; i++) {
        const HsimBikeId bike = update->ids[i];
        if (!hsim_bike_is_valid(world, bike))
            continue; /* The save that brings it is still on its way. */
        const HsimVec3 from = position_of(world, bike);
        require(hsim_bike_correct(world, bike, &update->bikes[i], &error) == HSIM_OK);
        const HsimVec3 to = position_of(world, bike);
        client->corrections++;
        client->small_corrections +=
            hypotf(hypotf(to.x - from.x, to.z - from.z), to.y - from.y) < 0.03f;
    }
}

/* Returns whether the confirmed world has changed. */
static bool listen_to_server(Client *client, uint64_t now)
{
    Connection *connection = client->connection;
    bool changed = connection->save_arrival == now;
    if (changed) {
        const size_t size = hsim_world_save_size(client->confirmed);
        require(hsim_world_restore(client->confirmed, connection->save, size, &error) == HSIM_OK);
        client->bike = connection->bike;
    }
    for (const Packet *update; (update = receive_packet(&connection->down, now));) {
        if (client->bike && update->tick > hsim_world_tick(client->confirmed)) {
            apply_update(client, update);
            changed = true;
        }
    }
    return changed;
}

/* The AI stands in for a player, who sees only the predicted world. */
static void play_tick(Client *client, uint64_t now)
{
    const uint64_t tick = now + LEAD;
    if (listen_to_server(client, now))
        require(hsim_world_copy(client->predicted, client->confirmed, &error) == HSIM_OK);
    if (!client->bike)
        return;
    run_until(client, client->predicted, tick);

    HsimControlIntent intent;
    hsim_bike_suggest_intent(client->predicted, client->bike, HSIM_AI_HARD, &intent);
    hsim_intent_pack(&intent, &client->inputs[tick % HISTORY]);
    run_until(client, client->predicted, tick + 1);

    Packet packet = {.tick = tick};
    for (uint64_t age = 0; age < INPUTS_A_PACKET; age++)
        packet.inputs[age] = client->inputs[(tick - age) % HISTORY];
    send_packet(&client->connection->up, &packet, now);
}

/* ---- The race ---- */

/* Results come from the confirmed world's standings, since a prediction's events may be wrong. */
static bool report(const Client *client, const HsimWorld *server)
{
    HsimRaceProgress truth[BIKES], heard[BIKES];
    bool agrees = hsim_race_standings(server, truth, BIKES) == BIKES &&
                  hsim_race_standings(client->confirmed, heard, BIKES) == BIKES;
    for (int i = 0; agrees && i < BIKES; i++)
        agrees = heard[i].finished && heard[i].bike == truth[i].bike &&
                 heard[i].finish_time == truth[i].finish_time;
    HsimRaceProgress own = {0};
    hsim_race_get_progress(client->confirmed, client->bike, &own);
    const LossyLink *link = &client->connection->down;
    const double small_share = (double)client->small_corrections / client->corrections;
    printf("place %u in %.3f s: lost %u of %u updates, %.1f%% of corrections were under 3 cm, and "
           "its standings %s\n",
           (unsigned)own.place, own.finish_time, (unsigned)link->lost, (unsigned)link->sent,
           100 * small_share, agrees ? "are the server's" : "DIFFER");
    return agrees && small_share >= 0.9;
}

int main(void)
{
    HsimTrack *track = hsim_track_builtin("lagoon", NULL, &error);
    require(track);
    static Server server;
    static Connection connections[CLIENTS];
    static Client clients[CLIENTS];
    server.world = create_world(track);
    for (uint32_t i = 0; i < CLIENTS; i++) {
        connections[i] = (Connection){.up.random = 2 * i, .down.random = 2 * i + 1};
        clients[i] = (Client){.connection = &connections[i],
                              .confirmed = create_world(track),
                              .predicted = create_world(track)};
    }

    add_computer_bikes(&server);
    for (uint64_t now = 0, end = LINGER; now < end; now++) {
        if (now == 0 || now == LATE_JOIN)
            admit(&server, &connections[server.player_count]);
        for (int i = 0; i < server.player_count; i++)
            play_tick(&clients[i], now);
        serve_tick(&server, now);
        if (hsim_race_in_progress(server.world))
            end = now + LINGER;
    }

    int failures = 0;
    for (int i = 0; i < CLIENTS; i++) {
        printf("client %d took ", i);
        failures += !report(&clients[i], server.world);
        hsim_world_destroy(clients[i].confirmed);
        hsim_world_destroy(clients[i].predicted);
        free(connections[i].save);
    }
    hsim_world_destroy(server.world);
    hsim_track_destroy(track);
    return failures;
}
