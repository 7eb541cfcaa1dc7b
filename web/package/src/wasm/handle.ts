import { TraceurError, wrong } from './error.js';
import { c, i32, instance } from './runtime.js';
import { begin, out } from './scratch.js';

type Kind = 'host' | 'level' | 'rig' | 'save' | 'shape' | 'tuning';

interface Ticket {
  readonly kind: Kind;
  readonly owner: object | undefined;
  /** Starts as `undefined`, so that V8 keeps the number boxed and need not box it for each call. */
  number: number | undefined;
}

function free(ticket: Ticket): void {
  if (ticket.number !== undefined && ticket.owner === instance) c[`traceur_${ticket.kind}_free`](ticket.number);
  ticket.number = undefined;
}

const forgotten = new FinalizationRegistry(free);

/** `Symbol.dispose`, or where there is none yet, what compilers use in its place. */
const DISPOSE = (Symbol as { dispose?: symbol }).dispose ?? Symbol.for('Symbol.dispose');

/** Its type has `Symbol.dispose` only if the game's compiler knows that. */
type MayDispose = SymbolConstructor extends { readonly dispose: infer Name extends symbol } ? Record<Name, () => void> : object;

const Disposing = class {
  [DISPOSE](this: Handle): void {
    this.dispose();
  }
} as unknown as new () => MayDispose;

/** Something in WebAssembly's memory. If it is not disposed, it is freed some time after it is garbage. */
export abstract class Handle extends Disposing {
  readonly #ticket: Ticket;

  /** Takes the handle that the last call has answered with. */
  protected constructor(kind: Kind) {
    super();
    this.#ticket = { kind, owner: instance, number: undefined };
    this.#ticket.number = i32[out >>> 2];
    forgotten.register(this, this.#ticket);
  }

  /** Frees it now. A second call does nothing. */
  dispose(): void {
    free(this.#ticket);
  }

  /** @internal Whether it is neither disposed nor lost. */
  get isLive(): boolean {
    return this.#ticket.number !== undefined && this.#ticket.owner === instance;
  }

  /** @internal */
  get handle(): number {
    const { kind, owner, number } = this.#ticket;
    if (number === undefined) throw new TraceurError('bad_handle', `the ${kind} has been disposed`);
    if (owner !== instance) throw new TraceurError('trap', `the ${kind} was lost when Traceur stopped: \`await init()\` and make a new one`);
    return number;
  }

  /** @internal Starts a call on it. */
  begin(): number {
    const { handle } = this;
    begin();
    return handle;
  }

  /** @internal */
  static of(value: unknown, kind: Kind, name: string = kind): number {
    if (value instanceof Handle && value.#ticket.kind === kind) return value.handle;
    throw wrong(name, value, `a ${kind}`);
  }
}
