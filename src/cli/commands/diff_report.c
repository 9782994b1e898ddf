#include "cli/commands/diff_report.h"

#include "cli/io/console.h"

CommandText command_text(const HsimCommand *command)
{
    CommandText json;
    size_t length;
    HsimError error;
    if (hsim_command_to_json(command, json.text, sizeof json.text, &length, &error) != HSIM_OK)
        fail("%s", error.message);
    return json;
}

void json_input(JsonWriter *json, const char *key, const HsimReplay *replay, uint32_t index)
{
    HsimReplayInput input;
    if (hsim_replay_get_input(replay, index, &input) != HSIM_OK) {
        hsim_json_put_raw(json, key, "null");
        return;
    }
    hsim_json_begin_object(json, key);
    hsim_json_put_uint(json, "tick", input.tick);
    hsim_json_put_raw(json, "input", command_text(&input.command).text);
    hsim_json_end_object(json);
}

void json_differences(JsonWriter *json, const DifferenceList *differences)
{
    hsim_json_put_uint(json, "difference_count", differences->count);
    hsim_json_begin_array(json, "differences");
    for (uint32_t i = 0; i < differences_kept(differences); i++) {
        const HsimDifference *difference = &differences->items[i];
        hsim_json_begin_object(json, NULL);
        hsim_json_put_string(json, "field", difference->field);
        hsim_json_put_string(json, "first", difference->first);
        hsim_json_put_string(json, "second", difference->second);
        hsim_json_end_object(json);
    }
    hsim_json_end_array(json);
}

void json_divergence(JsonWriter *json, const HsimDivergence *divergence,
                     const DifferenceList *differences)
{
    hsim_json_put_uint(json, "tick", divergence->tick);
    hsim_json_put_hash(json, "first_hash", divergence->first_hash);
    hsim_json_put_hash(json, "second_hash", divergence->second_hash);
    if (divergence->has_keyframe)
        hsim_json_put_uint(json, "keyframe_tick", divergence->keyframe_tick);
    json_differences(json, differences);
}
