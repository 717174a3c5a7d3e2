/** An error for the user, with a code that programs can rely on. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {number} [status] for HTTP
   */
  constructor(code, message, status = 400) {
    super(message)
    this.code = code
    this.status = status
  }
}

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error))

/** @param {unknown} error */
export const codeOf = (error) => /** @type {{ code?: unknown }} */ (error)?.code

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value)

const told = new Set()

/**
 * Tells the user once for each cause. DSH's logger prints nothing in the headless profile.
 * @param {string} problem
 */
export function tell(problem) {
  if (told.has(problem)) return
  told.add(problem)
  console.error(`dshrules-loader: ${problem.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ')}`)
}

/**
 * Makes a slash command's handler of a function that returns its text or throws.
 * @param {(agent: import('./types.js').Agent, input: string) => Promise<string>} run
 * @returns {(call: { agent: import('./types.js').Agent, rawInput: string }) => Promise<import('./types.js').CommandResult>}
 */
export const asCommand =
  (run) =>
  ({ agent, rawInput }) =>
    run(agent, rawInput.trim()).then(
      (text) => ({ kind: 'success', text }),
      (error) => ({ kind: 'error', text: causeOf(error) }),
    )
