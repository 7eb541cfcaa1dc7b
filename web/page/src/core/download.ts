// Fetches and compiles the game.

/** The size of game.wasm, from the build. */
declare const GAME_BYTES: number;

export async function downloadGame(progress: (share: number) => void): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("game.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`game.wasm: the server answered ${response.status}`);
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      received += chunk.length;
      progress(received / GAME_BYTES);
      output.enqueue(chunk);
    },
  });
  // The type is stated here, so that the server need not know it.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}
