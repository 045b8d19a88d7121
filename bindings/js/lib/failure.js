// Why a question has no answer.

/** @import { FailureKind } from "./merels.js" */

/**
 * What is wrong with the tables' host, for a page that has words of its own.
 * @typedef {object} HostFault
 * @property {"unreachable" | "status" | "no-ranges" | "web-page" | "short" | "damaged"} fault
 * @property {string} file
 * @property {number} [status]
 */

export class Failure extends Error {
  /**
   * @param {FailureKind} kind
   * @param {string} message
   * @param {{ host?: HostFault, refusal?: object, cause?: unknown }} [more] `refusal` is the HTTP API's.
   */
  constructor(kind, message, { host, refusal, ...options } = {}) {
    super(message, options);
    this.kind = kind;
    this.host = host;
    this.refusal = refusal;
  }
}
