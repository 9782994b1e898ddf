import copy
import json
import pickle
import shutil

import numpy as np
import pytest

import hoversim
from hoversim import Track


def test_every_source_of_a_track_gives_the_same_track(lagoon, tmp_path):
    text = hoversim.builtin_json("lagoon")
    (tmp_path / "é.json").write_text(text)
    for track in (
        Track.parse(text),
        Track.parse(text.encode()),
        Track.parse(json.loads(text)),
        Track.load(tmp_path / "é.json"),
        hoversim.World(str(tmp_path / "é.json")).track,
    ):
        assert track == lagoon
    assert lagoon != Track.builtin("harbour")


def test_a_generated_track_follows_its_seed_and_options():
    track = Track.generate(4, length=900)
    assert track == Track.parse(hoversim.generate_json(4, length=900))
    assert track == Track.generate(seed=4, length=900) != Track.generate(5, length=900)
    assert track.lap_length == pytest.approx(900, rel=0.15)


def test_info_and_arrays_describe_the_track(lagoon):
    gates = lagoon.info.def_.gates
    route = lagoon.route([[0.0, 50.0]])
    assert route.position.shape == (1, 2, 3)
    assert np.linalg.norm(route.position[0, 0] - gates[0].position) < gates[0].half_width
    assert lagoon.locate(route.position[0, 1]).distance == pytest.approx(50, abs=0.5)
    with pytest.raises(hoversim.InputError, match="route_sample"):
        lagoon.route([0, np.nan])
    corners = lagoon.triangles().corners
    assert corners.shape[1:] == (3, 3)
    assert corners[..., 1].max() == pytest.approx(lagoon.info.ground_max.y, abs=0.1)


def test_a_pickle_holds_the_track_and_its_model(root, tmp_path):
    folder = shutil.copytree(root / "tests/formats/cases/instanced-ground", tmp_path / "track")
    track = Track.load(folder / "track.json")
    parsed = Track.parse(
        (folder / "track.json").read_text(),
        files={"model.glb": (folder / "model.glb").read_bytes()},
    )
    shutil.rmtree(folder)
    again = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(track))))
    assert again == track == parsed == copy.copy(track)
    assert again.name == track.name
    assert len(again.triangles()) == len(track.triangles()) > 0


def test_a_bad_track_raises_the_librarys_message(tmp_path):
    with pytest.raises(OSError, match=r"absent\.json") as caught:
        Track.load(tmp_path / "absent.json")
    assert pickle.loads(pickle.dumps(caught.value)).status is hoversim.Status.ERROR_IO
    with pytest.raises(ValueError, match="track: wanted lagoon"):
        hoversim.World("lagon")
    with pytest.raises(hoversim.InputError, match="bends"):
        Track.generate(bends=2)
    with pytest.raises(ValueError, match="null character"):
        Track.builtin("lagoon\0")
    with pytest.raises(TypeError, match=r"Track\.builtin"):
        Track("lagoon")


def test_a_bike_file_gives_a_def(tmp_path):
    (tmp_path / "dart.json").write_text('{"id": "dart", "physics": {"topSpeedMps": 33}}')
    dart = hoversim.load_bike(tmp_path / "dart.json")
    assert dart.id == "dart"
    assert hoversim.World().add_bike(dart.def_).definition.stats.top_speed == 33
    assert hoversim.bike_def(str(tmp_path / "dart.json")) == dart.def_
