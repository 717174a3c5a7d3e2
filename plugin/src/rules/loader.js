import { folderOf, textOf } from '../dsh.js'
import { warnOnce } from '../refusal.js'
import { translate } from '../strings.js'
import { Draft } from './delivery.js'
import { addInvoked } from './invocation.js'
import { Ledger } from './ledger.js'
import { asLine, INTRO, makeMessage, part } from './message.js'
import { findRoot, Project, ruleSet, rulesWithIds } from './project.js'
import { takeQueued } from './queue.js'
import { digestOf } from './rule.js'
import { filesOf, mentionsIn } from './touch.js'

/** @typedef {import('../types.js').Agent} Agent */
/** @typedef {import('../types.js').Message} Message */
/** @typedef {import('./rule.js').Rule} Rule */
/** @typedef {Awaited<ReturnType<Loader['load']>>} Loaded */

const MAX_PROJECTS = 16

/** Decides what each conversation is sent. The history is the record: nothing here outlives a step but caches. */
export class Loader {
  /** @type {Map<string, Project>} by root */
  #projects = new Map()
  /** @type {WeakMap<Agent, { files: Set<string>, ids: Set<string> }>} what this step's tool calls have touched and asked for */
  #wants = new WeakMap()
  #turnedOff
  #ctx
  #settings

  /**
   * @param {import('../types.js').Context} ctx
   * @param {ReturnType<typeof import('../settings.js').createSettings>} settings
   */
  constructor(ctx, settings) {
    this.#ctx = ctx
    this.#settings = settings
    this.#turnedOff = ruleSet({ rules: [], origin: ['turnedOff'], problems: [] }, settings.configured)
  }

  /** @param {string} folder */
  #projectAt(folder) {
    const root = findRoot(folder)
    const project = this.#projects.get(root) ?? new Project(root)
    // The one that was used longest ago goes first.
    this.#projects.delete(root)
    this.#projects.set(root, project)
    if (this.#projects.size > MAX_PROJECTS) this.#projects.delete([...this.#projects.keys()][0])
    return project
  }

  /**
   * @param {string} folder
   * @param {number} [maxAgeMs] of a reading that will do
   */
  async loadAt(folder, maxAgeMs = Number.POSITIVE_INFINITY) {
    const project = this.#projectAt(folder)
    const { settings, problems } = this.#settings.current()
    project.expire(maxAgeMs)
    const set = settings.enabled ? await project.rules(settings) : this.#turnedOff
    return { folder, project, settings, set, problems: [...problems, ...set.problems] }
  }

  /**
   * @param {Agent} agent
   * @param {number} [maxAgeMs]
   */
  load(agent, maxAgeMs) {
    return this.loadAt(folderOf(this.#ctx, agent.session), maxAgeMs)
  }

  /**
   * Reads the rules again when a turn opens. Within a turn, it does so only if the file of a sent or wanted rule has changed.
   * @param {Agent} agent
   * @param {boolean} opensTurn
   */
  async refresh(agent, opensTurn) {
    // A subagent works within its parent's turn.
    if (opensTurn && agent.session.header.origin !== 'subagent') return this.load(agent, 0)
    const { project, set } = await this.load(agent)
    const { files, ids } = this.#wantsOf(agent)
    const byName = rulesWithIds(set, [...Ledger.of(agent).rules.keys(), ...ids])
    project.expireIfChanged([...byName, ...[...files].flatMap((file) => set.rules.filter((rule) => rule.matches(file)))])
    return this.load(agent)
  }

  /** @param {Agent} agent */
  #wantsOf(agent) {
    const wants = this.#wants.get(agent) ?? { files: new Set(), ids: new Set() }
    this.#wants.set(agent, wants)
    return wants
  }

  /**
   * Returns the message that a step needs before its request, if any. All rules are sent
   * here, since only now is it known what DSH has compacted, and which native files it adds.
   * @param {Agent} agent
   * @param {Loaded} loaded
   * @param {Message[]} entering
   * @param {Message[]} [earlier] the history before DSH could compact it, in the middle of a turn
   */
  async beforeStep(agent, loaded, entering, earlier = []) {
    const { files, ids } = this.#wantsOf(agent)
    this.#wants.delete(agent)
    const ledger = new Ledger([...agent.session.deriveMessages(), ...entering])
    const draft = new Draft(loaded, ledger)
    draft.addChanges()
    draft.addAlwaysOnAndIndex()
    draft.restoreCompacted(new Ledger(earlier))
    const asked = [...(await takeQueued(agent)), ...ids]
    draft.add(INTRO.asked, rulesWithIds(loaded.set, asked))
    addInvoked(draft, loaded.set, entering)
    const prompts = entering.filter(({ source }) => source?.kind === 'user')
    const mentioned = prompts.flatMap(({ content }) => filesOf(mentionsIn(textOf(content)), loaded))
    for (const file of new Set([...mentioned, ...files])) draft.addFor(file)
    return makeMessage(agent.session, [...draft.paragraphs, ...noticesFor(agent, loaded, ledger)])
  }

  /**
   * Returns the message that puts back the rules which compaction has just taken out of a request that is to be retried.
   * @param {Agent} agent
   * @param {Message[]} earlier the history as it was
   */
  async afterCompaction(agent, earlier) {
    const draft = new Draft(await this.load(agent), Ledger.of(agent))
    draft.addAlwaysOnAndIndex()
    draft.restoreCompacted(new Ledger(earlier))
    return makeMessage(agent.session, draft.paragraphs)
  }

  /**
   * Returns those of some files whose rules the model has neither seen, nor been told are left out.
   * @param {Agent} agent
   * @param {Loaded} loaded
   * @param {string[]} files from the root
   */
  unseenAmong(agent, loaded, files) {
    const draft = new Draft(loaded, Ledger.of(agent))
    return files.filter((file) => draft.notNamedYet(draft.dueFor(file)).length > 0)
  }

  /**
   * Has the next step bring in the rules for some files.
   * @param {Agent} agent
   * @param {string[]} files from the root
   */
  noteTouch(agent, files) {
    for (const file of files) this.#wantsOf(agent).files.add(file)
  }

  /**
   * Has the next step bring in a rule that the model has asked for. It returns false where the model has that already.
   * @param {Agent} agent
   * @param {Loaded} loaded
   * @param {Rule} rule
   */
  open(agent, loaded, rule) {
    const isDue = new Draft(loaded, Ledger.of(agent)).due([rule]).length > 0
    if (isDue) this.#wantsOf(agent).ids.add(rule.id)
    return isDue
  }
}

/**
 * Tells each problem once: in the log, and through the model, since in the web profile the conversation is all that the user sees.
 * @param {Agent} agent
 * @param {Loaded} loaded
 * @param {Ledger} ledger
 */
function noticesFor(agent, { problems, set, settings }, ledger) {
  const texts = problems.map((problem) => translate('en', problem))
  for (const text of texts) warnOnce(text)
  if (set.origin[0] === 'fromNowhere' && settings.program === null) warnOnce(translate('en', set.origin))
  return texts
    .filter((text) => !ledger.find('project-rules-problem', digestOf(text)) && agent.session.header.origin !== 'subagent')
    .map((text) => part('project-rules-problem', { name: digestOf(text) }, `Tell the user once. ${asLine(text)}`))
}
