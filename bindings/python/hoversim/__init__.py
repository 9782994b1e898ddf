"""hoversim: a deterministic simulation of hoverbikes racing over waves, wakes and land.

Importing it registers the Gymnasium tasks "hoversim/TimeTrial-v1" and "hoversim/Race-v1". Each
struct, enum and constant of the C headers is here too, without its prefix.
"""

from . import _convert, _native, structs, tasks
from .bike import Bike
from .bike_defs import bike_def, load_bike
from .env import Env
from .errors import DesyncError, Error, FileError, InputError, OutOfMemoryError
from .replay import Player, Recorder, Replay
from .saves import diff_saves, save_info, save_to_dict
from .structs import *  # noqa: F403
from .track import BUILTIN_TRACKS, Track, builtin_json, generate_json
from .vector_env import VectorEnv
from .world import World, observation_columns

__version__ = _convert.text(_native.lib.hsim_version())
__all__ = [
    "BUILTIN_TRACKS",
    "Bike",
    "DesyncError",
    "Env",
    "Error",
    "FileError",
    "InputError",
    "OutOfMemoryError",
    "Player",
    "Recorder",
    "Replay",
    "Track",
    "VectorEnv",
    "World",
    "bike_def",
    "builtin_json",
    "diff_saves",
    "generate_json",
    "load_bike",
    "observation_columns",
    "save_info",
    "save_to_dict",
]
__all__ += structs.__all__

tasks.register_tasks()
