// Works out what the files that a visitor gave are.
import { constants, type Hoversim, type Track } from "hoversim";

/** The order in which files are taken for the track. A collider only ever goes with its model. */
const TRACK_NAMES = [/\.json$/i, /(?<!-collider)\.(glb|gltf)$/i, /\.(glb|gltf)$/i];
const MAX_BYTES = Math.max(constants.MAX_MODEL_BYTES, constants.MAX_REPLAY_BYTES);

interface NamedBytes {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Opened {
  replay: Uint8Array<ArrayBuffer> | undefined;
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

function holdsTrack(hsim: Hoversim, { bytes }: NamedBytes): boolean {
  const replay = hsim.openReplay(bytes);
  const { hasTrack } = replay.info;
  replay.dispose();
  return hasTrack;
}

/** What the library has to say about a track that it loaded, or "". */
export function noticesOf(track: Track): string {
  return track.info.notices.map(({ message }) => message).join("\n");
}

/** The library ignores unknown keys, so any program's JSON loads, as an empty sea. */
function loadTrack(hsim: Hoversim, name: string, files: NamedBytes[]): Track {
  const track = hsim.loadTrack(name, { files });
  const { def, triangleCount, notices } = track.info;
  const isEmpty = !def.hasStart && def.gates.length === 0 && triangleCount === 0;
  if (!isEmpty || !notices.some(({ kind }) => kind === "unknown_key")) return track;
  const message = `${name}: wanted a track, found no start, gate or ground\n${noticesOf(track)}`;
  track.dispose();
  throw new Error(message);
}

export async function openFiles(hsim: Hoversim, given: File[]): Promise<Opened> {
  const all = await Promise.all(given.map(read));
  const files = all.filter((file) => !isReplay(file));
  const [trackFile] = TRACK_NAMES.flatMap((pattern) =>
    files.filter(({ name }) => pattern.test(name)),
  );
  // Anything else is tried as a replay, so that the library says what is wrong with it.
  const replayFile = all.find(isReplay) ?? (trackFile ? undefined : all[0]);
  // A replay often comes with other JSON, such as the tool's report of the race.
  const needsTrack = trackFile && !(replayFile && holdsTrack(hsim, replayFile));
  return {
    replay: replayFile?.bytes,
    track: needsTrack ? loadTrack(hsim, trackFile.name, files) : undefined,
  };
}
