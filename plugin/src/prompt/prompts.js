import { Refusal } from '../refusal.js'
import { readState, saveState } from '../state.js'
import { applyOverride, MAX_ANCESTORS, namesOf, obstacle, render, resolve, vet } from './override.js'

/** @typedef {import('../types.js').Agent} Agent */
/** @typedef {import('../types.js').Assembly} Assembly */
/** @typedef {'conversation' | 'default'} Scope */

/** Each conversation's system prompt: what DSH makes, what the user changes, and what was last sent. */
export class Prompts {
  /** @type {WeakMap<Agent, Assembly>} */
  #latest = new WeakMap()
  /** @type {WeakMap<Agent, Promise<string[]>>} */
  #ancestors = new WeakMap()
  #ctx
  #config
  #assemble

  /**
   * @param {import('../types.js').Context} ctx
   * @param {import('./override.js').Config} config
   * @param {(agent: Agent) => Promise<Assembly>} assemble DSH's own prompt, with no override
   */
  constructor(ctx, config, assemble) {
    this.#ctx = ctx
    this.#config = config
    this.#assemble = assemble
  }

  /** @param {Agent} agent */
  async #resolve(agent) {
    const { state } = readState()
    if (!this.#ancestors.has(agent) && Object.keys(state.conversations).length > 0)
      this.#ancestors.set(agent, this.#findAncestors(agent))
    return resolve(state, agent.session.header, (await this.#ancestors.get(agent)) ?? [], this.#config)
  }

  /** @param {Agent} agent */
  async #findAncestors({ session: { header } }) {
    const ids = []
    /** @type {import('../types.js').Header[] | undefined} */
    let saved
    for (let id = header.origin === 'subagent' ? undefined : header.parentSession; id && ids.push(id) < MAX_ANCESTORS; ) {
      const live = this.#ctx.get('agents')?.get(id)?.session.header
      // After a restart, an ancestor is live only once it has been opened.
      if (!live)
        saved ??= await this.#ctx
          .get('sessionPersistence')
          ?.list()
          .catch(() => [])
      id = (live ?? saved?.find((each) => each.id === id))?.parentSession
    }
    return ids
  }

  /**
   * @param {Agent} agent
   * @param {Assembly} assembly
   * @param {boolean} isRequest
   */
  async overridden(agent, assembly, isRequest) {
    const result = applyOverride(assembly, (await this.#resolve(agent)).override, this.#config)
    if (isRequest) this.#latest.set(agent, result)
    return result
  }

  /** @param {Agent} agent */
  async report(agent) {
    const { state, problem } = readState()
    const [own, { override, from }] = await Promise.all([this.#assemble(agent), this.#resolve(agent)])
    const next = render(applyOverride(own, override, this.#config))
    const remembered = this.#latest.get(agent)
    const sent = remembered ? render(remembered) : { text: savedPrompt(agent.session), sections: next.sections }
    return {
      override,
      from,
      default: state.default,
      problem: problem ?? obstacle(override, namesOf(own), this.#config)?.message,
      allowComplete: this.#config.allowComplete,
      /** DSH's own sections, which an override can replace. */
      sections: render(own).sections,
      prompt: sent.text === undefined ? next : { text: sent.text, sections: sent.sections },
      wasSent: sent.text !== undefined,
      isStale: sent.text !== undefined && sent.text !== next.text,
    }
  }

  /**
   * @param {Agent} agent
   * @param {{ action?: unknown, scope?: unknown, override?: unknown }} change
   */
  async change(agent, { action, scope = 'conversation', override: given }) {
    if (scope !== 'conversation' && scope !== 'default')
      throw new Refusal('bad-request', 'The scope must be conversation or default.')
    /** @type {import('../state.js').Override | null} */
    let override = null
    if (action === 'save') override = vet(given, namesOf(await this.#assemble(agent)), this.#config)
    else if (action === 'pin') override = (await this.#resolve(agent)).override
    else if (action !== 'clear') throw new Refusal('bad-request', 'The action must be save, pin or clear.')
    const { id } = agent.session.header
    await saveState((state) => {
      if (scope === 'default') state.default = override?.mode === 'none' ? null : override
      else if (override) state.conversations = { ...state.conversations, [id]: override }
      else delete state.conversations[id]
    })
    return this.report(agent)
  }
}

/** @typedef {Awaited<ReturnType<Prompts['report']>>} Report */

/**
 * The prompt of the last request before this process: 0.1 keeps it in a header, and 0.2 as a message.
 * @param {import('../types.js').Session} session
 */
function savedPrompt(session) {
  const message = session.deriveMessages().findLast(({ role }) => role === 'system')
  return session.requestHeader?.()?.system ?? message?.content.map((block) => block.text ?? '').join('')
}
