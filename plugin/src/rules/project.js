import { existsSync, realpathSync } from 'node:fs'
import { lstat, readFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import path from 'node:path'
import { causeOf } from '../refusal.js'
import { DEFAULTS } from '../settings.js'
import { dshHome } from '../state.js'
import { readFolder } from './files.js'
import { MAX_MANIFEST_BYTES, parseManifest } from './manifest.js'
import { findProgram, isInside, runProgram } from './program.js'

/** @typedef {import('./rule.js').Rule} Rule */
/** @typedef {import('../settings.js').Settings} Settings */
/**
 * @typedef {object} RuleSet
 * @property {Rule[]} rules
 * @property {string} origin where the converted rules came from
 * @property {string[]} problems
 */

const MIGRATED = /^["']?target["']?[ \t]*:[ \t]*["']?none\b/im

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

/** One project's rules, and what makes reading them again cheap. */
export class Project {
  /** @type {import('./files.js').FileCache} */
  #files = new Map()
  /** @type {{ text: string, rules: Rule[] } | undefined} */
  #manifest
  /** @type {Rule[] | undefined} */
  #lastFromProgram
  /** @type {{ settings: Settings, result: Promise<RuleSet> } | undefined} */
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
    return root && path.relative(root, file).replaceAll(path.sep, '/')
  }

  /** Makes the next call of rules() read them again. */
  expire() {
    this.#loaded = undefined
  }

  /** @param {Settings} settings */
  rules(settings) {
    const old = this.#loaded?.settings
    if (!this.#loaded || old?.fileBytes !== settings.fileBytes || String(old.sources) !== String(settings.sources)) {
      this.#loaded = { settings, result: this.#load(settings) }
    }
    return this.#loaded.result
  }

  /**
   * @param {Settings} settings
   * @returns {Promise<RuleSet>}
   */
  async #load(settings) {
    /** @type {string[]} */
    const problems = []
    /** @param {import('./files.js').Folder} folder */
    const read = (folder) =>
      readFolder(folder, settings.fileBytes, this.#files).catch((error) => {
        problems.push(`${folder.shown} cannot be read: ${causeOf(error)}`)
        return []
      })
    /** @type {(name: string, skills: boolean) => Promise<import('./files.js').Loaded[]>} */
    const readOwn = async (name, skills) => {
      const dir = path.join(this.root, name)
      return path.dirname(dir) !== dshHome() && (await this.#entry(name))?.isDirectory() ? read({ dir, shown: name, skills }) : []
    }
    const [home, files, skills] = await Promise.all([
      read({ dir: path.join(dshHome(), 'rules'), shown: '$DSH_HOME/rules', prefix: 'user/' }),
      readOwn('.dsh/rules', false),
      readOwn('.dsh/skills', true),
    ])
    const converted =
      skills.length > 0 || files.some((file) => file.isGenerated)
        ? { rules: [], origin: 'generated files in .dsh' }
        : await this.#convert(settings, problems)
    const rules = select([...[...home, ...files, ...skills].map((file) => file.rule), ...converted.rules], settings)
    for (const { sources, unusable } of rules) if (unusable) problems.push(`${sources[0].path} is left out: ${unusable}`)
    return { rules, origin: converted.origin, problems }
  }

  /**
   * Takes the converted rules from the first place that has them, so that each arrives once.
   * @param {Settings} settings
   * @param {string[]} problems
   * @returns {Promise<{ rules: Rule[], origin: string }>}
   */
  async #convert(settings, problems) {
    if (MIGRATED.test((await this.#text('.dsh/dshrules.yaml').catch(() => '')) ?? '')) {
      return { rules: [], origin: '.dsh alone: the repository has migrated' }
    }
    // A home folder holds many projects, and is none itself.
    const isProject = !isInside(this.root, homedir()) || existsSync(path.join(this.root, '.git'))
    const program = settings.program && isProject ? await findProgram(settings.program, this.root) : undefined
    if (program) {
      try {
        const { manifest, failures } = await runProgram(program, this.root, settings)
        this.#lastFromProgram = this.#parse(manifest)
        problems.push(...failures)
      } catch (error) {
        problems.push(`${program} failed: ${causeOf(error)}`)
      }
      if (this.#lastFromProgram) return { rules: this.#lastFromProgram, origin: `the program ${program}` }
    } else if (settings.program && isProject && settings.program !== DEFAULTS.program) {
      problems.push(`the program ${settings.program} is missing`)
    }
    try {
      const text = await this.#text('.dsh/rules.json')
      if (text !== undefined) return { rules: this.#parse(text), origin: 'the manifest .dsh/rules.json' }
    } catch (error) {
      problems.push(`.dsh/rules.json is not loaded: ${causeOf(error)}`)
    }
    return { rules: [], origin: !program && isProject && settings.program === DEFAULTS.program ? NO_PROGRAM : 'nowhere' }
  }

  /** @param {string} text */
  #parse(text) {
    if (this.#manifest?.text !== text) this.#manifest = { text, rules: parseManifest(text) }
    return this.#manifest.rules
  }

  /** @param {string} name a path in .dsh, which must not be a symlink either */
  async #entry(name) {
    const [dir, entry] = await Promise.all(['.dsh', name].map((each) => lstat(path.join(this.root, each)).catch(() => undefined)))
    return dir?.isDirectory() ? entry : undefined
  }

  /** @param {string} name */
  async #text(name) {
    const entry = await this.#entry(name)
    if (!entry?.isFile()) return undefined
    if (entry.size > MAX_MANIFEST_BYTES) throw new Error('it is larger than 256 MiB')
    return new TextDecoder().decode(await readFile(path.join(this.root, name)))
  }
}

export const NO_PROGRAM = 'nowhere: the dshrules program is not on PATH, and the project has no converted rules'

/**
 * Keeps the rules of the chosen tools, each always-on text once, under names of their own.
 * @param {Rule[]} rules
 * @param {Settings} settings
 */
function select(rules, { sources, fileBytes }) {
  const digests = new Set()
  const ids = new Set()
  return rules.flatMap((rule) => {
    if (sources.length > 0 && !rule.sources.some(({ tool }) => tool === undefined || sources.includes(tool))) return []
    if ((rule.mode === 'always' || rule.mode === 'glob') && digests.has(rule.digest)) return []
    let id = rule.id
    for (let n = 2; ids.has(id); n++) id = `${rule.id}-${n}`
    ids.add(id)
    digests.add(rule.digest)
    if (rule.bytes > fileBytes) return { ...rule, id, unusable: `it is larger than ${fileBytes} bytes` }
    return id === rule.id ? rule : { ...rule, id }
  })
}
