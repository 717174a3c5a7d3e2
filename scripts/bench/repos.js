// Generated repositories for the benchmarks. Each rule has one RULEMARK, so that any tool's recall can be counted.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'

export const ROOT = path.resolve(import.meta.dirname, '../..')
export const PROGRAM = `${ROOT}/bin/dshrules`
export const REPOS = `${tmpdir()}/dshrules-bench`

const WORDS =
  `handler cache request schema migration logger timeout retry queue index token session fixture module boundary adapter
  payload cursor buffer metric socket record branch worker config parser widget route ledger invoice tenant quota shard`.split(
    /\s+/,
  )

let seed = 1
/** @param {number} count */
function words(count) {
  return Array.from({ length: count }, () => {
    seed = (seed * 48271) % 2147483647
    return WORDS[seed % WORDS.length]
  }).join(' ')
}

/** @param {number} count */
export const bullets = (count) =>
  Array.from({ length: count }, () => `- Check the ${words(3)} before the ${words(3)} changes.\n`).join('')

/** @typedef {(name: string, text: string) => void} Put */

/**
 * Makes a repository once, and keeps it for later runs.
 * @param {string} name
 * @param {(put: Put, git: (...args: string[]) => void, dir: string) => void} fill
 */
export function repo(name, fill) {
  const [dir, partial] = [`${REPOS}/${name}`, `${REPOS}/partial`]
  if (existsSync(dir)) return dir
  rmSync(partial, { recursive: true, force: true })
  mkdirSync(partial, { recursive: true })
  const settings = ['-c', 'user.name=t', '-c', 'user.email=t@example.invalid', '-c', 'gc.auto=0']
  /** @param {string[]} args */
  const git = (...args) => execFileSync('git', [...settings, ...args], { cwd: partial, stdio: 'ignore' })
  /** @type {Put} */
  const put = (file, text) => {
    mkdirSync(path.dirname(`${partial}/${file}`), { recursive: true })
    writeFileSync(`${partial}/${file}`, text)
  }
  seed = 1
  git('init', '-q', '-b', 'main')
  fill(put, git, partial)
  for (const step of ['add -A', 'commit -qm generated', 'repack -adq']) git(...step.split(' '))
  renameSync(partial, dir)
  return dir
}

/**
 * A monorepo with the rules of six tools; half of a large one's are nested.
 * @param {number} files
 * @param {number} rules
 * @returns {(put: Put) => void}
 */
export const monorepo = (files, rules) => (put) => {
  const packages = Math.max(4, Math.floor(files / 400))
  put('AGENTS.md', '# Project\n\nRun the whole test suite before you push.\n')
  for (let i = 0; i < rules; i++) {
    const folder = `packages/p${i % packages}`
    const glob = `"${folder}/**/*.ts"`
    const cursor = [`.cursor/rules/r${i}.mdc`, `description: Topic ${i}\nglobs: ${glob}\nalwaysApply: false`]
    const atRoot = [
      [`.github/instructions/r${i}.instructions.md`, `applyTo: ${glob}`],
      [`.windsurf/rules/r${i}.md`, `trigger: glob\nglobs: ${glob}`],
      [`.clinerules/r${i}.md`, `paths:\n  - ${glob}`],
      [`.kiro/steering/r${i}.md`, `inclusion: fileMatch\nfileMatchPattern: ${glob}`],
      [`.roo/rules/r${i}.md`, ''],
    ]
    const nested = [`${folder}/${cursor[0]}`, `description: Topic ${i}\nglobs: "**/*.ts"\nalwaysApply: false`]
    const [name, header] = rules >= 1000 && i >= rules / 2 ? nested : (atRoot[i % 8] ?? cursor)
    put(name, `${header && `---\n${header}\n---\n`}# Topic ${i}\n\nRULEMARK${i}X names this guidance.\n\n${bullets(14)}`)
  }
  for (let i = 0; i < files - rules - 1; i++) {
    const k = Math.floor(i / packages)
    put(`packages/p${i % packages}/src/d${Math.floor(k / 20)}/f${k}.${['ts', 'tsx', 'go', 'py', 'json'][k % 5]}`, `${k}\n`)
  }
}

/** @param {number} n */
const section = (n) =>
  `## The ${words(2)} ${n}\n\nKeep the **${words(2)}** beside \`packages/p0/src/d0/f0.ts\`, as [the guide](../../AGENTS.md) says.\n\n` +
  `${bullets(6)}\n\`\`\`ts\nconst ${words(1)} = load<Config>('${words(3)}')\n\`\`\`\n\n`

/**
 * A project whose texts are like real ones: 2 to 12 kB, with code and links, and with copies and shared sections across tools.
 * @param {Put} put
 */
export function realSized(put) {
  monorepo(3000, 0)(put)
  const common = Array.from({ length: 10 }, (_, i) => section(100 + i))
  /** @param {number} i */
  const text = (i) =>
    `# Topic ${i}\n\n${Array.from({ length: 2 + ((i * i) % 17) }, (_, n) => section(n)).join('')}${i % 3 ? '' : common[i % 10]}`
  for (let i = 0; i < 60; i++) {
    const body = text(i)
    put(`.cursor/rules/r${i}.mdc`, `---\ndescription: Topic ${i}\nglobs: packages/p${i % 7}/**/*.ts\n---\n${body}`)
    if (i % 2) put(`.claude/rules/r${i}.md`, `---\npaths: ["packages/p${i % 7}/**/*.ts"]\n---\n${body}`)
  }
  for (let i = 0; i < 20; i++) {
    put(`.claude/commands/c${i}.md`, `---\ndescription: Do ${words(4)}\n---\nWork on $ARGUMENTS.\n\n${text(i + 100)}`)
    put(
      `.claude/skills/s${i}/SKILL.md`,
      `---\nname: s${i}\ndescription: Use for ${words(9)}\n---\n${text(i + 200).replaceAll('../..', '../../..')}`,
    )
    put(`.claude/skills/s${i}/references/more.md`, bullets(40))
  }
}

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** @param {(string | number)[]} cells */
export const row = (...cells) => console.log(`| ${cells.join(' | ')} |`)

/** @param {string[]} headings */
export function table(...headings) {
  console.log()
  row(...headings)
  console.log(`|---|${'--:|'.repeat(headings.length - 1)}`)
}
