import { existsSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import path from 'node:path'
import { outsideWorktree } from '../dsh.js'
import { bundledProgram, findProgram, isInside, runProgram } from '../program.js'
import { messageOf } from '../refusal.js'
import { parseOutput } from './manifest.js'
import { makeRule, select } from './rule.js'

/** @typedef {import('./rule.js').Rule} Rule */
/** @typedef {import('../settings.js').Settings} Settings */
/** @typedef {import('../strings.js').Phrase} Phrase */
/** @typedef {{ path: string, tool: string, status: string, reason?: string, code: string, other?: string }} FileRow */
/**
 * What one reading of a project gives. Only the program gives files, natives and notCarriedOver.
 * @typedef {object} Reading
 * @property {Rule[]} rules
 * @property {Phrase} origin where they came from
 * @property {Phrase[]} problems
 * @property {boolean} [isPartial] the program or a whole folder failed, so that any rule may be missing
 * @property {FileRow[]} [files]
 * @property {{ path: string, folder: string, body: string, leftOut: boolean }[]} [natives]
 * @property {{ path: string, kind: string }[]} [notCarriedOver]
 *
 * @typedef {Reading & { byId: Map<string, Rule>, byDigest: Map<string, Rule>, unreadable: Set<string | undefined> }} RuleSet
 *   unreadable: the sources that are there, but could not be read
 */

/**
 * The project's root is where DSH takes it to be.
 * @param {string} cwd
 */
export function findRoot(cwd) {
  for (let dir = cwd; ; dir = path.dirname(dir)) {
    if (existsSync(path.join(dir, '.git'))) return dir
    if (dir === path.dirname(dir)) return cwd
  }
}

/**
 * @param {Reading} reading
 * @param {Settings} settings
 * @returns {RuleSet}
 */
export function ruleSet(reading, settings) {
  const rules = select(reading.rules, settings)
  /** @type {Phrase[]} */
  const unusable = rules.flatMap(({ sources, unusable: cause }) =>
    cause ? [['notLoadedBecause', { path: sources[0].path, cause }]] : [],
  )
  const failedFiles = (reading.files ?? []).filter(({ status }) => status === 'failed')
  const failedRules = rules.filter((rule) => rule.unusable && rule.unusable[0] !== 'tooLarge')
  return {
    ...reading,
    rules,
    unreadable: new Set([...failedFiles, ...failedRules.flatMap(({ sources }) => sources)].map((file) => file.path)),
    problems: [...reading.problems, ...unusable],
    byId: new Map(rules.map((rule) => [rule.id, rule])),
    byDigest: new Map(rules.map((rule) => [rule.digest, rule])),
  }
}

/**
 * @param {RuleSet} set
 * @param {Iterable<string>} ids
 */
export const rulesWithIds = (set, ids) => [...ids].flatMap((id) => set.byId.get(id) ?? [])

/** One project's rules, and what makes reading them again cheap. */
export class Project {
  /** @type {{ text: string, reading: Reading } | undefined} */
  #fromProgram
  /** @type {import('./stored.js').Stored | undefined} */
  #stored
  /** @type {{ reading: Reading, fileBytes: number, set: RuleSet } | undefined} */
  #latest
  /** @type {{ key: string, startedAt: number, result: Promise<RuleSet> } | undefined} */
  #loaded
  #roots

  /** @param {string} root */
  constructor(root) {
    this.root = root
    // DSH gives a tool's path with its symlinks resolved, and the conversation's folder as typed.
    this.#roots = existsSync(root) ? [root, realpathSync(root)] : [root]
  }

  /**
   * Returns a path as globs see it, unless it is outside the project.
   * @param {string} file absolute
   */
  relative(file) {
    const root = this.#roots.find((each) => isInside(each, file))
    return root && outsideWorktree(path.relative(root, file).replaceAll(path.sep, '/'))
  }

  /** @param {string} file as the program writes one */
  absolute(file) {
    return path.resolve(this.root, file.replace(/^~(?=\/)/, homedir()))
  }

  /**
   * Makes the next call of rules() read them again.
   * @param {number} [ageMs] unless they were read more lately than that
   */
  expire(ageMs = 0) {
    if (Date.now() - (this.#loaded?.startedAt ?? 0) >= ageMs) this.#loaded = undefined
  }

  /**
   * Expires the rules if a file of one of these has changed since they were read.
   * @param {Rule[]} rules
   */
  expireIfChanged(rules) {
    const since = this.#loaded?.startedAt ?? 0
    const hasChanged = (/** @type {string} */ file) =>
      (statSync(this.absolute(file), { throwIfNoEntry: false })?.ctimeMs ?? since + 1) > since
    if ([...new Set(rules.flatMap(({ files = [] }) => files))].some(hasChanged)) this.expire()
  }

  /** @param {Settings} settings */
  rules(settings) {
    const key = `${settings.fileBytes} ${settings.sources}`
    if (this.#loaded?.key !== key) this.#loaded = { key, startedAt: Date.now(), result: this.#load(settings) }
    return this.#loaded.result
  }

  /**
   * Gives the same set for as long as the program says the same.
   * @param {Settings} settings
   */
  async #load(settings) {
    const reading = await this.#read(settings)
    if (this.#latest?.reading !== reading || this.#latest.fileBytes !== settings.fileBytes) {
      this.#latest = { reading, fileBytes: settings.fileBytes, set: ruleSet(reading, settings) }
    }
    return this.#latest.set
  }

  /**
   * @param {Settings} settings
   * @returns {Promise<Reading>}
   */
  async #read(settings) {
    const named = settings.program
    const program =
      named === null
        ? ((await bundledProgram()) ?? (await findProgram('dshrules', this.root)))
        : named && (await findProgram(named, this.root))
    /** @type {Phrase[]} */
    const failures = named && !program ? [['programMissing', { program: named }]] : []
    if (program) {
      try {
        return await this.#ask(program, settings)
      } catch (error) {
        failures.push(['programFailed', { program, cause: messageOf(error) }])
      }
    }
    // The YAML parser is loaded only where it is needed.
    this.#stored ??= new (await import('./stored.js')).Stored(this.root)
    const reading = (program && this.#fromProgram?.reading) || (await this.#stored.read(settings))
    const problems = [...failures, ...reading.problems]
    return { ...reading, problems, isPartial: problems.length > 0 }
  }

  /**
   * @param {string} program
   * @param {Settings} settings
   */
  async #ask(program, { sources, timeoutMs }) {
    // A home folder holds many projects, and is none itself.
    const isProject = !isInside(this.root, homedir()) || existsSync(path.join(this.root, '.git'))
    const args = ['load', ...(isProject ? [] : ['--global']), ...(sources.length > 0 ? ['--sources', sources.join(',')] : [])]
    const text = await runProgram(program, args, this.root, timeoutMs)
    if (this.#fromProgram?.text !== text) this.#fromProgram = { text, reading: readingOf(parseOutput(text), program) }
    return this.#fromProgram.reading
  }
}

/**
 * @param {ReturnType<typeof parseOutput>} output
 * @param {string} program
 * @returns {Reading}
 */
function readingOf({ rules, files, natives, notCarriedOver, staleSkills, problems, migrated }, program) {
  const failed = files.filter((/** @type {FileRow} */ { status }) => status === 'failed')
  return {
    rules: rules.map(makeRule),
    origin: [migrated ? 'fromMigrated' : 'fromProgram', { program }],
    problems: [
      ...problems.map((/** @type {string} */ text) => ['asIs', { text }]),
      ...failed.map((/** @type {FileRow} */ { path, reason }) => ['notLoadedBecause', { path, cause: reason }]),
      ...(staleSkills.length > 0 ? [['staleSkills', { paths: staleSkills.join(', ') }]] : []),
    ],
    files,
    natives,
    notCarriedOver,
  }
}
