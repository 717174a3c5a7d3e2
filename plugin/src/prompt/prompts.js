import { isDeepStrictEqual } from 'node:util'
import { savedHeaders, sentPrompt } from '../dsh.js'
import { Refusal, warnOnce } from '../refusal.js'
import { readState, saveState } from '../state.js'
import { translate } from '../strings.js'
import { changed } from './change.js'
import { applyOverrides, namesOf, OWN_SECTION, obstacle, overridingTexts, render, resolve, revisionOf } from './override.js'

/** @typedef {import('../types.js').Agent} Agent */
/** @typedef {import('../types.js').Assembly} Assembly */
/** @typedef {import('../state.js').Override} Override */
/** @typedef {{ assembly: Assembly, lastAnswer?: string }} Request */
/** @typedef {{ scope: string, own: Override[] | undefined, revision: string }} Step a scope's own list before a change, and its revision after */

const MAX_UNDO_STEPS = 20

/** @param {Agent} agent */
const lastAnswerOf = ({ session }) => session.deriveMessages().findLast(({ role }) => role === 'assistant')?.id

/** Each conversation's system prompt: what DSH makes, what the user changes, and what was last sent. */
export class Prompts {
  /** @type {WeakMap<Agent, Request>} */
  #latest = new WeakMap()
  /** @type {WeakMap<Agent, Promise<string[]>>} */
  #ancestors = new WeakMap()
  /** @type {WeakMap<Agent, Step[]>} */
  #steps = new WeakMap()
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
  async #ancestorsOf(agent) {
    if (Object.keys(readState().state.conversations).length === 0) return []
    if (!this.#ancestors.has(agent)) this.#ancestors.set(agent, this.#findAncestors(agent))
    return (await this.#ancestors.get(agent)) ?? []
  }

  /** @param {Agent} agent */
  async #findAncestors({ session: { header } }) {
    /** @type {Set<string>} */
    const ids = new Set()
    /** @type {import('../types.js').Header[] | undefined} */
    let saved
    let id = header.origin === 'subagent' ? undefined : header.parentSession
    while (id && !ids.has(id)) {
      ids.add(id)
      const live = this.#ctx.get('agents')?.get(id)?.session.header
      // After a restart, an ancestor is live only once it has been opened.
      if (!live) saved ??= await savedHeaders(this.#ctx).catch(() => [])
      id = (live ?? saved?.find((each) => each.id === id))?.parentSession
    }
    return [...ids]
  }

  /** @param {Agent} agent */
  async #resolve(agent) {
    const ancestors = await this.#ancestorsOf(agent)
    return resolve(readState().state, agent.session.header, ancestors, this.#config)
  }

  /**
   * Returns a conversation's overrides that can be applied to a prompt.
   * @param {Agent} agent
   * @param {Assembly} assembly
   */
  async usableFor(agent, assembly) {
    const { overrides } = await this.#resolve(agent)
    return overrides.filter((override) => !obstacle(override, namesOf(assembly), this.#config))
  }

  /**
   * Notes what a request is meant to have, and first checks the one before it.
   * @param {Agent} agent
   * @param {Assembly} assembly
   */
  noteRequest(agent, assembly) {
    if (this.#hadNoEffect(agent)) warnOnce(translate('en', ['noEffect']))
    this.#latest.set(agent, { assembly, lastAnswer: lastAnswerOf(agent) })
  }

  /**
   * Looks for the overrides in what DSH really sent, once the model has answered that.
   * @param {Agent} agent
   */
  #hadNoEffect(agent) {
    const request = this.#latest.get(agent)
    if (!request || request.lastAnswer === lastAnswerOf(agent)) return false
    const sent = sentPrompt(agent.session, request.assembly)
    return sent !== undefined && overridingTexts(request.assembly).some((text) => !sent.includes(text.trim()))
  }

  /** @param {Agent} agent */
  async report(agent) {
    const [own, { overrides, from }] = await Promise.all([this.#assemble(agent), this.#resolve(agent)])
    const { state, problem } = readState()
    const next = render(applyOverrides(own, await this.usableFor(agent, own)))
    const hadNoEffect = this.#hadNoEffect(agent)
    const request = hadNoEffect ? undefined : this.#latest.get(agent)
    const sent = sentPrompt(agent.session, own)
    // Of a request from before a restart, only the whole text is known.
    const prompt = sent === undefined ? next : request ? render(request.assembly) : { text: sent, sections: [] }
    const obstacles = overrides.flatMap((override) => obstacle(override, namesOf(own), this.#config) ?? [])
    /** @type {(import('../strings.js').Phrase | undefined)[]} */
    const problems = [problem, ...obstacles.map(({ phrase }) => phrase), hadNoEffect ? ['noEffect'] : undefined]
    /** @type {Record<string, string>} */
    const revisions = { conversation: revisionOf(overrides), default: revisionOf(state.default) }
    const lastStep = this.#steps.get(agent)?.at(-1)
    return {
      overrides,
      from,
      default: state.default,
      revisions,
      canUndo: lastStep !== undefined && lastStep.revision === revisions[lastStep.scope],
      problems: problems.filter((each) => each !== undefined),
      allowComplete: this.#config.allowComplete,
      /** DSH's own sections, which an override can replace. */
      sections: render(own).sections.filter(({ name }) => name !== OWN_SECTION),
      prompt: { text: prompt.text, sections: prompt.sections.filter(({ text }) => text !== '') },
      wasSent: sent !== undefined,
      isStale: sent !== undefined && !hadNoEffect && prompt.text !== next.text,
    }
  }

  /**
   * Makes a change, and returns the report with what the change has dropped, and whether it has copied inherited overrides.
   * @param {Agent} agent
   * @param {import('./change.js').Change} change
   */
  async change(agent, change) {
    const steps = this.#steps.get(agent) ?? []
    const undone = change.action === 'undo' ? steps.at(-1) : undefined
    if (change.action === 'undo' && !undone) throw new Refusal('bad-request', ['nothingToUndo'])
    const { scope = 'conversation', revision } = undone ?? change
    if (scope !== 'conversation' && scope !== 'default') {
      throw new Refusal('bad-request', ['badRequest', { expected: 'scope: conversation, default' }])
    }
    const { header } = agent.session
    const [sections, ancestors] = await Promise.all([this.#assemble(agent).then(namesOf), this.#ancestorsOf(agent)])
    const { step, dropped, isCopied } = await saveState((state) => {
      const inEffect = () => resolve(state, header, ancestors, this.#config).overrides
      const withoutOwn = { ...header, id: '' }
      const inherited = resolve(state, withoutOwn, ancestors, this.#config).overrides
      const listNow = () => (scope === 'default' ? state.default : inEffect())
      const [before, own] = [listNow(), scope === 'default' ? state.default : state.conversations[header.id]]
      if (revision !== undefined && revision !== revisionOf(before)) throw new Refusal('conflict', ['conflict'], 409)
      const facts = { sections, config: this.#config, inEffect: inEffect(), inherited }
      const after = undone ? undone.own : changed(before, change, facts)
      if (scope === 'default') state.default = after ?? []
      else if (after) state.conversations[header.id] = after
      else delete state.conversations[header.id]
      return {
        step: { scope, own, revision: revisionOf(listNow()) },
        dropped: before.filter((override) => !listNow().some((kept) => isDeepStrictEqual(kept, override))),
        isCopied: !own && before.some((override) => after?.includes(override)),
      }
    })
    this.#steps.set(agent, undone ? steps.slice(0, -1) : [...steps, step].slice(-MAX_UNDO_STEPS))
    return { ...(await this.report(agent)), scope, dropped, isCopied }
  }

  /**
   * DSH's page swaps an unstarted conversation for another when its workspace is changed, and later reuses the first.
   * What was set for the conversation on screen must stay with the screen.
   * @param {Agent} from
   * @param {Agent} to
   */
  async handOver(from, to) {
    const [old, now] = [from.session.header.id, to.session.header.id]
    const isUnstarted = (/** @type {Agent} */ { session }) => session.deriveMessages().length === 0
    const mayMove = (/** @type {import('../state.js').State} */ { conversations }) =>
      Object.hasOwn(conversations, old) && !Object.hasOwn(conversations, now)
    if (!isUnstarted(from) || !isUnstarted(to) || !mayMove(readState().state)) return
    await saveState((state) => {
      if (!mayMove(state)) return
      state.conversations[now] = state.conversations[old]
      delete state.conversations[old]
    })
  }
}

/** @typedef {Awaited<ReturnType<Prompts['report']>>} Report */
