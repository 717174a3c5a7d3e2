import { lstat, readdir, readFile } from 'node:fs/promises'
import path from 'node:path'
import { causeOf, codeOf } from '../refusal.js'
import { parseRuleFile } from './header.js'
import { makeRule } from './rule.js'

/** @typedef {import('./rule.js').Rule} Rule */
/** @typedef {{ rule: Rule, isGenerated: boolean }} Loaded */
/** @typedef {Map<string, { signature: string, loaded: Loaded }>} FileCache */
/** @typedef {{ dir: string, shown: string, prefix?: string, skills?: boolean }} Folder */

const LITTER = /(^|\/)(\.[^/]*|#[^/]*|thumbs\.db|desktop\.ini)$|(~|\.(bak|orig|rej|sw[op]|te?mp|old|log))$/i
const PARALLEL_READS = 32

/**
 * Reads a folder of rules in path order, or the generated skills in a folder of skills.
 * @param {Folder} folder
 * @param {number} fileBytes
 * @param {FileCache} cache
 * @returns {Promise<Loaded[]>}
 */
export async function readFolder(folder, fileBytes, cache) {
  const names = (await listFiles(folder.dir, '', folder.skills ? 1 : Number.POSITIVE_INFINITY))
    .filter((name) => (folder.skills ? name.endsWith('/SKILL.md') : !LITTER.test(name)))
    .sort()
  const all = []
  for (let at = 0; at < names.length; at += PARALLEL_READS) {
    all.push(...(await Promise.all(names.slice(at, at + PARALLEL_READS).map((name) => readRule(folder, name, fileBytes, cache)))))
  }
  return all.filter(({ rule, isGenerated }) => (folder.skills ? isGenerated : rule.body !== '' || rule.unusable))
}

/**
 * Lists regular files. A symlink could lead to anything on the machine, so it is skipped.
 * @param {string} dir
 * @param {string} below
 * @param {number} depth
 * @returns {Promise<string[]>}
 */
async function listFiles(dir, below, depth) {
  const entries = await readdir(path.join(dir, below), { withFileTypes: true }).catch((error) => {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return []
    throw error
  })
  const lists = entries.map((entry) => {
    if (entry.isDirectory() && depth > 0 && entry.name !== '.git') return listFiles(dir, `${below}${entry.name}/`, depth - 1)
    return entry.isFile() ? [below + entry.name] : []
  })
  return (await Promise.all(lists)).flat()
}

/**
 * @param {Folder} folder
 * @param {string} name
 * @param {number} fileBytes
 * @param {FileCache} cache
 * @returns {Promise<Loaded>}
 */
async function readRule(folder, name, fileBytes, cache) {
  const file = path.join(folder.dir, name)
  const id = (folder.prefix ?? '') + name.replace(/(\/SKILL)?\.(mdc?|txt)$/i, '')
  const own = { path: `${folder.shown}/${name}` }
  try {
    const { size, mtimeMs, ctimeMs } = await lstat(file)
    if (size > fileBytes) throw new Error(`it is larger than ${fileBytes} bytes`)
    const signature = `${size} ${mtimeMs} ${ctimeMs}`
    const known = cache.get(file)
    if (known?.signature === signature) return known.loaded
    const text = new TextDecoder().decode(await readFile(file))
    if (text.includes('\0')) throw new Error('it is not UTF-8 text')
    const { generatedFrom, isManual, ...fields } = parseRuleFile(text)
    const ruleMode = fields.globs.length > 0 ? 'glob' : 'always'
    const mode = folder.skills ? (isManual ? 'manual' : 'requested') : ruleMode
    const rule = makeRule({ ...fields, id, mode, sources: generatedFrom ?? [own], isSkill: folder.skills })
    const loaded = { rule, isGenerated: generatedFrom !== undefined }
    cache.set(file, { signature, loaded })
    return loaded
  } catch (error) {
    return { rule: makeRule({ id, mode: 'manual', body: '', sources: [own], unusable: causeOf(error) }), isGenerated: false }
  }
}
