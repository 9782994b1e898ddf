// Works out what the files that a visitor gave are.
import { constants, type Hoversim, type Track } from "hoversim";

/** The order in which files are taken for the track. A collider only ever goes with its model. */
const TRACK_NAMES = [/\.json$/i, /(?<!-collider)\.(glb|gltf)$/i, /\.(glb|gltf)$/i];
const MAX_BYTES = Math.max(constants.MAX_MODEL_BYTES, constants.MAX_REPLAY_BYTES);

interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

export interface Opened {
  replay: Uint8Array | undefined;
  track: Track | undefined;
}

async function read(file: File): Promise<NamedBytes> {
  if (file.size > MAX_BYTES)
    throw new Error(`${file.name}: wanted at most ${MAX_BYTES} bytes, found ${file.size}`);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

function isReplay({ bytes }: NamedBytes): boolean {
  const magic = constants.REPLAY_MAGIC;
  return String.fromCharCode(...bytes.subarray(0, magic.length)) === magic;
}

export async function openFiles(hsim: Hoversim, given: File[]): Promise<Opened> {
  const all = await Promise.all(given.map(read));
  const files = all.filter((file) => !isReplay(file));
  const [trackFile] = TRACK_NAMES.flatMap((pattern) =>
    files.filter(({ name }) => pattern.test(name)),
  );
  // Anything else is tried as a replay, so that the library says what is wrong with it.
  const replayFile = all.find(isReplay) ?? (trackFile ? undefined : all[0]);
  return {
    replay: replayFile?.bytes,
    track: trackFile && hsim.loadTrack(trackFile.name, { files }),
  };
}
