import { readdir, readFile, realpath, stat } from 'node:fs/promises'
import path from 'node:path'
import { codeOf, phraseOf, Refusal } from '../refusal.js'
import { parseRuleFile } from './header.js'
import { makeRule } from './rule.js'

/** @typedef {import('./rule.js').Rule} Rule */
/** @typedef {{ rule: Rule, markVersion?: number }} Loaded */
/** @typedef {Map<string, { signature: string, loaded: Loaded }>} FileCache */
/** @typedef {{ dir: string, shown: string, user?: boolean, skills?: boolean }} Folder */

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
  const isWanted = (/** @type {string} */ name) => (folder.skills ? /^[^/]+\/SKILL\.md$/.test(name) : !LITTER.test(name))
  const names = (await listFiles(folder, '', new Set())).filter(isWanted).sort()
  const all = []
  for (let at = 0; at < names.length; at += PARALLEL_READS) {
    all.push(...(await Promise.all(names.slice(at, at + PARALLEL_READS).map((name) => readRule(folder, name, fileBytes, cache)))))
  }
  return all.filter(({ rule, markVersion }) => (folder.skills ? markVersion : rule.body !== '' || rule.unusable))
}

/**
 * Lists regular files. A repository's symlink could lead to anything on the machine, so only the user's own are followed.
 * @param {Folder} folder
 * @param {string} below
 * @param {Set<string>} entered the real paths of the folders so far, which ends a loop of links
 * @returns {Promise<string[]>}
 */
async function listFiles(folder, below, entered) {
  const dir = await realpath(path.join(folder.dir, below)).catch((error) => {
    if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error
  })
  if (!dir || entered.has(dir)) return []
  entered.add(dir)
  const lists = (await readdir(dir, { withFileTypes: true })).map(async (entry) => {
    const target = folder.user && entry.isSymbolicLink() ? await stat(path.join(dir, entry.name)).catch(() => entry) : entry
    const goesDeeper = entry.name !== '.git' && !(folder.skills && below !== '')
    if (target.isDirectory() && goesDeeper) return listFiles(folder, `${below}${entry.name}/`, entered)
    return target.isFile() ? [below + entry.name] : []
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
async function readRule({ dir, shown, user, skills }, name, fileBytes, cache) {
  const file = path.join(dir, name)
  const own = { id: name.replace(/(\/SKILL)?\.(mdc?|txt)$/i, ''), user, sources: [{ path: `${shown}/${name}` }], files: [file] }
  try {
    const { size, mtimeMs, ctimeMs } = await stat(file)
    if (size > fileBytes) throw new Refusal('too-large', ['tooLarge', { limit: fileBytes }])
    const signature = `${size} ${mtimeMs} ${ctimeMs}`
    const known = cache.get(file)
    if (known?.signature === signature) return known.loaded
    const text = new TextDecoder().decode(await readFile(file))
    if (text.includes('\0')) throw new Error('it is not UTF-8 text')
    const { mark, isManual, ...fields } = parseRuleFile(text)
    const rule = makeRule({
      ...own,
      ...fields,
      mode: modeOf(fields.globs, isManual, skills),
      ...(mark && { sources: mark.sources }),
      isSkill: skills,
    })
    const loaded = { rule, markVersion: mark?.version }
    cache.set(file, { signature, loaded })
    return loaded
  } catch (error) {
    return { rule: makeRule({ ...own, mode: 'manual', body: '', unusable: phraseOf(error) }) }
  }
}

/**
 * @param {string[]} globs
 * @param {boolean} isManual
 * @param {boolean} [isSkill]
 * @returns {Rule['mode']}
 */
function modeOf(globs, isManual, isSkill) {
  if (isSkill && isManual) return 'manual'
  if (globs.length > 0) return 'glob'
  return isSkill ? 'requested' : 'always'
}
