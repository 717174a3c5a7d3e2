// Times the program beside git and beside its peers, and prints the tables of docs/performance.md.
import { execFileSync, spawnSync } from 'node:child_process'
import { bullets, median, monorepo, PROGRAM, REPOS, ROOT, realSized, repo, row, table } from './repos.js'

const GIT = ['git', 'ls-files', '-co', '--exclude-standard']
const CONVERT = [PROGRAM, 'convert', '--to', 'manifest', '--stdout']
const CHECK = [PROGRAM, 'check', '--format', 'json']

/**
 * @param {string} cwd
 * @param {string[]} command
 */
function milliseconds(cwd, [program, ...args]) {
  const start = performance.now()
  const { status } = spawnSync(program, args, { cwd, stdio: 'ignore' })
  if (status !== 0 && status !== 1) throw new Error(`${program} ${args.join(' ')} exited ${status} in ${cwd}`)
  return performance.now() - start
}

/** @param {string} cwd */
const reset = (cwd) => execFileSync('sh', ['-c', 'git checkout -q . && git clean -fdq'], { cwd })

/**
 * The command's median time, as a multiple of git's in alternating runs.
 * @param {string} cwd
 * @param {string[]} command
 * @param {() => unknown} [before] untimed
 */
function againstGit(cwd, command, before) {
  const pairs = Array.from({ length: before ? 5 : 15 }, () => {
    before?.()
    return [milliseconds(cwd, GIT), milliseconds(cwd, command)]
  })
  const [git, ours] = [0, 1].map((column) => median(pairs.map((pair) => pair[column])))
  return `${(ours / git).toFixed(2)} (${ours.toFixed(0)} ms)`
}

/**
 * @param {string} cwd
 * @param {string[]} command
 */
function peakMemory(cwd, command) {
  const { stderr } = spawnSync('/usr/bin/time', ['-f', '%M', ...command], {
    cwd,
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  })
  return stderr ? `${Math.round(Number(stderr.trim().split('\n').at(-1)) / 1024)} MB` : 'needs GNU time'
}

const sizes = [repo('small', monorepo(200, 12)), repo('medium', monorepo(10_000, 100)), repo('large', monorepo(100_000, 1000))]
const large = sizes[2]
const all = [
  ...sizes,
  repo('real-sized', realSized),
  ...(process.env.BENCH_HUGE ? [repo('huge', monorepo(1_000_000, 10_000))] : []),
]
const names = ['200 files', '10,000', '100,000', 'real sizes', '1,000,000']
const tarball = execFileSync(`${ROOT}/scripts/package.sh`, [REPOS], { encoding: 'utf8' }).trim()
execFileSync('npm', ['install', '--silent', '--prefer-offline', '--prefix', `${REPOS}/installed`, tarball])
execFileSync('sync')

table('Command', ...names.slice(0, all.length))
for (const [name, command] of Object.entries({
  '`convert --stdout`': CONVERT,
  'with `--staged`': [...CONVERT, '--staged'],
  'with `--rev HEAD`': [...CONVERT, '--rev', 'HEAD'],
  '`check`': CHECK,
  '`explain`': [PROGRAM, 'explain', '--json', 'README.md'],
  '`scan`': [PROGRAM, 'scan'],
  '`diff`': [PROGRAM, 'diff'],
  '`load`': [PROGRAM, 'load'],
  "`check` through the package's launcher": [`${REPOS}/installed/node_modules/.bin/dshrules`, 'check'],
  '`check` through `npx`': ['npx', '--prefix', `${REPOS}/installed`, 'dshrules', 'check'],
})) {
  row(name, ...all.map((dir) => againstGit(dir, command)))
}
row('peak memory of `convert`', ...all.map((dir) => peakMemory(dir, CONVERT)))

const ignored = repo('ignored', (put) => {
  monorepo(10_000, 100)(put)
  put('.gitignore', 'node_modules/\n')
  for (let i = 0; i < 200_000; i++) put(`node_modules/m${i % 5000}/f${i}.js`, '')
})
const history = repo('history', (put, git, cwd) => {
  monorepo(10_000, 100)(put)
  git('add', '-A')
  git('commit', '-qm', 'first')
  const commits = Array.from({ length: 100_000 }, (_, i) => {
    const [from, text] = [i === 0 ? 'from refs/heads/main^0\n' : '', `${i}\n`]
    return `commit refs/heads/main\ncommitter t <t@example.invalid> ${i} +0000\ndata 0\n${from}M 644 inline packages/p${i % 25}/src/d0/f0.ts\ndata ${text.length}\n${text}`
  })
  execFileSync('git', ['fast-import', '--quiet'], { cwd, input: commits.join('') })
})
const nearlyEqual = repo('nearly-equal', (put) => {
  monorepo(10_000, 0)(put)
  const text = bullets(14)
  for (let i = 0; i < 1000; i++) put(`.roo/rules/r${i}.md`, `${text}- Rule ${i}.\n`)
})
const oneLarge = repo('one-large-rule', (put) => {
  monorepo(10_000, 0)(put)
  put('.cursorrules', bullets(15_000).slice(0, 1 << 20))
})

table('Job', 'Against git')
row('`convert`, 100,000 files and no rules: the listing alone', againstGit(repo('no-rules', monorepo(100_000, 0)), CONVERT))
row('`convert`, 10,000 files and 200,000 ignored', againstGit(ignored, CONVERT))
row('`convert --rev HEAD`, 10,000 files and 100,000 commits', againstGit(history, [...CONVERT, '--rev', 'HEAD']))
row('`check`, 10,000 files and 1,000 nearly equal rules', againstGit(nearlyEqual, CHECK))
row('`convert`, 10,000 files and one rule of 1 MiB', againstGit(oneLarge, CONVERT))
row('`check --base HEAD`, 100,000 files', againstGit(large, [...CHECK, '--base', 'HEAD']))
for (const args of [['migrate'], ['migrate', '--remove-sources'], ['convert']]) {
  row(
    `\`${args.join(' ')}\`, 100,000 files, 1,000 to write`,
    againstGit(large, [PROGRAM, ...args], () => reset(large)),
  )
}
row('`convert`, 100,000 files, none to write', againstGit(large, [PROGRAM, 'convert']))
row('`check`, 100,000 files, with that output', againstGit(large, CHECK))

const peers = `${ROOT}/.tools/peers/node_modules/.bin`
const imports = 'cursor copilot devin cline kiro roo'.split(' ').map((tool) => `${peers}/rulesync import -t ${tool} -f rules`)
/** @type {(cwd: string) => number} Counts the rules in every file that a tool wrote. */
const written = (cwd) =>
  Number(execFileSync('sh', ['-c', "git ls-files -zmo | xargs -0 -r grep -hoE 'RULEMARK[0-9]+X' | sort -u | wc -l"], { cwd }))
/** @type {(command: string) => (cwd: string) => number} */
const listed = (command) => (cwd) =>
  JSON.parse(spawnSync('sh', ['-c', command], { cwd, maxBuffer: 1 << 30 }).stdout.toString()).files.length - 1

table('Peer', ...names.slice(0, 3), 'Rules found of 1,000')
/** @type {[name: string, command: string, ours: string, count: (cwd: string) => number][]} */
const jobs = [
  ['`dshrules convert`', `${PROGRAM} convert`, 'convert', written],
  [
    'rulesync 17.0.0, six imports and a generate',
    `${imports.join('; ')}; ${peers}/rulesync generate -t dsh -f rules`,
    'convert',
    written,
  ],
  ['rulesync, Cursor alone', `${peers}/rulesync convert --from cursor --to dsh -f rules`, 'convert', written],
  ['dotagent 2.7.0, `import`', `${peers}/dotagent import .`, 'convert', written],
  ['ctxlint 0.14.1, against `dshrules check`', `${peers}/ctxlint --strict`, 'check', listed(`${peers}/ctxlint --format json`)],
]
for (const [name, command, ours, count] of jobs) {
  const ratios = sizes.map((dir) => {
    const [base, theirs] = [`${PROGRAM} ${ours}`, command].map((line) => {
      const times = Array.from({ length: dir === large && line.includes('ctxlint') ? 1 : 3 }, () => {
        reset(dir)
        return milliseconds(dir, ['sh', '-c', line])
      })
      return median(times)
    })
    return command === `${PROGRAM} ${ours}` ? '1' : (theirs / base).toFixed(1)
  })
  row(name, ...ratios, count(large))
}
for (const dir of sizes) reset(dir)
