import { chosenLanguage } from './dsh.js'
import { phraseOf } from './refusal.js'
import { speaker } from './strings.js'

/** @typedef {import('./strings.js').Speaker} Speaker */

let pageLanguage = 'en'

/**
 * Until the user chooses a language, DSH follows the browser's, which only the page knows.
 * @param {string} language
 */
export function notePageLanguage(language) {
  pageLanguage = language
}

/**
 * Registers a slash command, given a function that returns its reply or throws.
 * @param {import('./types.js').Context} ctx
 * @param {{ name: string, description: string, hint: string }} command
 * @param {(agent: import('./types.js').Agent, input: string, say: Speaker) => Promise<string>} run
 */
export function addCommand(ctx, { name, description, hint }, run) {
  /** @type {import('./types.js').CommandHandler} */
  const handler = async ({ agent, rawInput }) => {
    const say = speaker(chosenLanguage(ctx) ?? pageLanguage)
    try {
      return { kind: 'success', text: await run(agent, rawInput.trim(), say) }
    } catch (error) {
      return { kind: 'error', text: say(...phraseOf(error)) }
    }
  }
  ctx.inject(['commands'], ({ commands }) => commands.register({ name, description, input: { hint }, handler }))
}
