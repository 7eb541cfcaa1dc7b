import * as abi from './abi.js';
import { type Reason, type Traversal, reasons, traversals } from './names.js';
import type { Vector } from './values.js';
import { flagAt, numberAt, stringAt, vectorAt, wordAt } from './wasm/read.js';

/** Whether something could start now. */
export interface Verdict {
  isAllowed: boolean;
  /** If not: why, what was found, and what was allowed or needed. */
  reason: Reason | undefined;
  measured: number;
  limit: number;
  /** If so: the kind of any vault or mantle, the edge or hold that it would use, and how high that is. */
  traversal: Traversal | undefined;
  point: Vector;
  height: number;
  /** For people, such as `step: refused, too tall: 0.62 m > 0.50 m`. */
  text: string;
}

export function verdictAt(at: number): Verdict {
  const field = abi.Verdict;
  return {
    text: stringAt(at + field.text),
    isAllowed: flagAt(at + field.allowed),
    reason: reasons.optional(wordAt(at + field.reason)),
    measured: numberAt(at + field.measured),
    limit: numberAt(at + field.limit),
    traversal: traversals.optional(wordAt(at + field.traversal)),
    point: vectorAt(at + field.point),
    height: numberAt(at + field.height),
  };
}
