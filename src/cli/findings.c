#include "findings.h"

#include "cli.h"

CommandText command_text(const HsimCommand *command)
{
    CommandText json;
    size_t length;
    HsimError error;
    if (hsim_command_to_json(command, json.text, sizeof json.text, &length, &error) != HSIM_OK)
        fail("%s", error.message);
    return json;
}

void json_input(Json *json, const char *key, const HsimReplay *replay, uint32_t index)
{
    HsimReplayInput input;
    if (hsim_replay_get_input(replay, index, &input) != HSIM_OK) {
        json_raw(json, key, "null");
        return;
    }
    json_begin_object(json, key);
    json_whole(json, "tick", input.tick);
    json_raw(json, "input", command_text(&input.command).text);
    json_end_object(json);
}

void json_differences(Json *json, const Differences *differences)
{
    json_whole(json, "difference_count", differences->count);
    json_begin_array(json, "differences");
    for (uint32_t i = 0; i < differences_kept(differences); i++) {
        const HsimDifference *difference = &differences->items[i];
        json_begin_object(json, NULL);
        json_string(json, "field", difference->field);
        json_string(json, "first", difference->first);
        json_string(json, "second", difference->second);
        json_end_object(json);
    }
    json_end_array(json);
}

void json_divergence(Json *json, const HsimDivergence *divergence, const Differences *differences)
{
    json_whole(json, "tick", divergence->tick);
    json_hash(json, "first_hash", divergence->first_hash);
    json_hash(json, "second_hash", divergence->second_hash);
    if (divergence->has_keyframe)
        json_whole(json, "keyframe_tick", divergence->keyframe_tick);
    json_differences(json, differences);
}
