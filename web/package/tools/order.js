// Puts like functions next to each other, since gzip finds a repeat only within 32 kB.

/** Functions are alike as they share runs of this many instructions. */
const RUN = 5;
/** A run that more functions have says nothing of them. */
const COMMON = 30;
/** About how many instructions gzip sees back over. */
const WINDOW = 8000;
/** In runs: it keeps a tiny function from winning by one that it shares. */
const SLIGHT = 10;

function runsOf(text) {
  const words = text.match(/(?<=\()[\w.]+/g);
  return { length: words.length, runs: new Set(words.slice(RUN).map((_, at) => words.slice(at, at + RUN).join())) };
}

/** Takes the functions' texts. Each next is the one that has most in common with those just before it. */
export function ordered(texts) {
  const left = new Set(texts.map(text => ({ text, score: 0, ...runsOf(text) })));
  const owners = new Map();
  for (const it of left) for (const run of it.runs) (owners.get(run) ?? owners.set(run, []).get(run)).push(it);
  const share = it => it.score / (it.runs.size + SLIGHT);
  return texts.map(() => {
    const next = [...left].reduce((best, it) => (share(it) > share(best) ? it : best));
    left.delete(next);
    const fading = Math.exp(-next.length / WINDOW);
    for (const it of left) it.score *= fading;
    for (const run of next.runs) {
      const all = owners.get(run);
      if (all.length < COMMON) for (const it of all) it.score += 1 / all.length;
    }
    return next.text;
  });
}
