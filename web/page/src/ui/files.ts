// Turns dropped or chosen files into a level.
import type { Level } from "../core/game";

/** Of several files the first of these kinds is played, since a scene may name the others. */
const KINDS = [".toml", ".gltf", ".glb", ".map", ".obj"];
/** More bytes than this, with what is built from them, would not fit WebAssembly's memory. */
const MOST_BYTES = 1e9;

export async function levelOf(given: File[]): Promise<Level> {
  const names = given.map(({ name }) => name).join(", ");
  const [main] = KINDS.flatMap((kind) => given.filter(({ name }) => name.toLowerCase().endsWith(kind)));
  if (!main) throw new Error(`${names}: a level is one of ${KINDS.join(", ")}`);
  if (given.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) {
    throw new Error(`${names}: the page takes at most ${MOST_BYTES / 1e9} GB`);
  }
  const files = new Map<string, Uint8Array>();
  for (const file of given) {
    const bytes = await file.arrayBuffer().catch((cause: unknown) => {
      throw new Error(`${file.name}: cannot be read; if it is a folder, drop the files in it`, { cause });
    });
    files.set(file.name, new Uint8Array(bytes));
  }
  return { files, options: { file: main.name } };
}

export function listenForDrops(take: (files: File[]) => void): void {
  const mark = (isOver: boolean) => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    mark(event.dataTransfer?.types.includes("Files") ?? false);
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget ?? mark(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    mark(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) take(files);
  });
}
