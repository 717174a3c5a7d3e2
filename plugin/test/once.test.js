// Each text reaches the model, and only once, however it is shared and however it changes.
import assert from 'node:assert/strict'
import { existsSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { test } from 'node:test'
import { Lab } from './lab.js'
import { bash, open, read, seen, write } from './model.js'
import { cursor, PROJECT } from './project.js'

const eq = assert.deepEqual
const long = (mark) => `${mark}: ${'wrap each error with what was being done, '.repeat(4)}always.`
const start = async (t, files, options) => (await Lab.create(t, { files, ...options })).start()

const SHARED_WITH_NATIVES = {
  'AGENTS.md': `## Errors\n\n${long('MK-root')}`,
  'GEMINI.md': `## Errors\n\n${long('MK-root')}`,
  'db/AGENTS.md': `## Errors\n\n${long('MK-db')}\n\n## More\n\nMore.`,
  '.cursor/rules/db.mdc': cursor('globs: db/**', `## Errors\n\n${long('MK-db')}\n\n## Own\n\nMK-own`),
  'api/AGENTS.md': 'MK-api',
  '.cursor/rules/api.mdc': cursor('globs: api/**', 'MK-api'),
  'db/1.sql': 'x',
  'api/a.go': 'x',
}

test("text that a folder's AGENTS.md has too is sent where DSH has not sent that", async (t) => {
  const lab = await start(t, SHARED_WITH_NATIVES)
  let requests = await (await lab.open()).say('one', read('db/1.sql'), read('api/a.go'), write('api/b.go'))
  eq(seen(requests, 'MK-root', 'MK-db', 'MK-own', 'MK-api', 'repeat this call'), ['1111', '0111', '0111', '0011', '0000'])
  requests = await (await lab.open()).say('one', write('api/c.go'), bash('cat db/1.sql'))
  eq([...seen(requests, 'MK-api', 'MK-db'), existsSync(`${lab.work}/api/c.go`)], ['011', '001', false])
})

test('a preset with neither AGENTS.md nor skills gets the copies and the commands', async (t) => {
  const lab = await start(t, { ...SHARED_WITH_NATIVES, '.claude/commands/fix.md': 'MK-fix' }, { profile: 'web' })
  eq(seen(await (await lab.open({ agentPreset: 'minimal' })).say('/fix 1'), 'MK-root', 'MK-fix'), ['1', '1'])
})

test('a rule that quotes a shared section is sent once, and so is one that refers to an edited rule', async (t) => {
  const shared = `## Errors\n\n${long('MK-shared')}`
  const first = (mark) => ({ '.cursor/rules/a.mdc': cursor('alwaysApply: true', `${shared}\n\n## Own\n\n${mark}`) })
  const second = cursor('alwaysApply: true', `${shared}\n\n## Summary\n\nMK-b ${long('MK-shared')}`)
  const lab = await start(t, { ...first('MK-a'), '.cursor/rules/b.mdc': second, 'a.go': 'x' })
  const chat = await lab.open()
  eq(seen(await chat.say('one', read('a.go'), read('a.go')), 'MK-b'), ['111'])
  lab.write(first('MK-edited'))
  eq(seen(await chat.say('two'), 'MK-edited', 'MK-b'), ['1', '1'])
})

test('a rule that gets another name is neither withdrawn nor sent again', async (t) => {
  const lab = await start(t, PROJECT)
  const chat = await lab.open()
  await chat.say('one', read('a.go'))
  lab.write({ '.claude/rules/golang.md': cursor('paths: ["**/*.go", "!**/*_test.go"]', 'MK-go') })
  eq(seen(await chat.say('two', read('a.go')), 'MK-go', 'withdrawn'), ['11', '00'])
  lab.dshrules('migrate')
  eq(seen(await chat.say('three', read('a.go')), 'MK-go', 'MK-always', 'withdrawn'), ['11', '11', '00'])
})

test('a rule that was opened as a skill is sent once, replaced and withdrawn', async (t) => {
  const lab = await start(t, PROJECT)
  const chat = await lab.open()
  await chat.say('/cursor-release')
  eq(seen(await chat.say('/cursor-release again', open('cursor-release')), 'MK-requested'), ['11'])
  lab.write({ '.cursor/rules/release.mdc': cursor('description: MK-about-releases', 'MK-reworded') })
  eq(seen(await chat.say('two'), 'MK-reworded'), ['1'])
  rmSync(`${lab.work}/.cursor/rules/release.mdc`)
  eq(seen(await chat.say('three'), 'withdrawn name="cursor-release"'), ['1'])
})

test('a command has its current text, under the name that its own tool gives it too', async (t) => {
  const files = {
    '.claude/commands/fix.md': 'MK-old',
    '.claude/commands/git/commit.md': 'MK-commit',
    '.cursor/commands/提交.md': 'MK-zh',
  }
  const lab = await start(t, files, { profile: 'web' })
  lab.dshrules('convert')
  lab.write({ '.claude/commands/fix.md': 'MK-new' })
  const chat = await lab.open()
  for (const prompt of ['/fix 1', '/git:commit', '/git:commit again']) await chat.say(prompt)
  eq(seen(await chat.say('/提交 吧'), 'MK-old', 'MK-new', 'MK-commit', 'MK-zh'), ['0', '1', '2', '1'])
  assert.match((await chat.command('/rules')).text, /git-commit.*opened as a skill/)
})

test('a rule that a command has made holds the next write, as does one behind a link', async (t) => {
  const lab = await start(t, { ...PROJECT, '.cursor/rules/db.mdc': cursor('globs: db/**', 'MK-db'), 'db/1.txt': 'x' })
  symlinkSync('db', `${lab.work}/link`)
  const make = bash(`printf -- '---\\nglobs: *.rb\\n---\\nMK-%s' ruby >.cursor/rules/rb.mdc`)
  const requests = await (await lab.open()).say('one', make, write('a.rb'), write('link/2.txt'), bash('rm a.css'))
  eq(seen(requests, 'MK-ruby', 'MK-db', 'repeat this call', 'MK-css'), ['00111', '00011', '00122', '00001'])
})

test("without the plugin's tool, DSH's catalogue offers the requested rules", async (t) => {
  const lab = await start(t, PROJECT, { config: { toolName: '' } })
  eq(seen(await (await lab.open()).say('one', open('cursor-release', 'skill')), 'MK-about-releases', 'MK-requested'), [
    '11',
    '01',
  ])
})

for (const [reader, config] of Object.entries({ program: {}, plugin: { program: '' } })) {
  test(`a rule that the ${reader} cannot read in the middle of an edit stays in force, and a deleted one does not`, async (t) => {
    const lab = await start(t, { '.dsh/rules/a.md': 'MK-a', '.dsh/rules/b.md': 'MK-b' }, { config })
    const chat = await lab.open()
    await chat.say('one')
    lab.write({ '.dsh/rules/a.md': '---\npaths: "*.go"\nMK-a' })
    rmSync(`${lab.work}/.dsh/rules/b.md`)
    eq(seen(await chat.say('two'), 'withdrawn name="a"', 'withdrawn name="b"'), ['0', '1'])
    assert.match((await chat.command('/rules')).text, /the earlier text stays/)
  })
}

test('an AGENTS.md that shows a list of skills still covers its copy', async (t) => {
  const text = `## Skills\n\n<available_skills>\n${long('MK-root')}\n</available_skills>`
  const lab = await start(t, { 'AGENTS.md': text, 'GEMINI.md': text })
  eq(seen(await (await lab.open()).say('one'), 'MK-root'), ['1'])
})

test('a rule that was renamed, or was always on, returns in the retry after an overflow', async (t) => {
  const files = {
    '.cursor/rules/a.mdc': cursor('globs: *.go', 'MK-a'),
    '.cursor/rules/b.mdc': cursor('alwaysApply: true', 'MK-b'),
  }
  const lab = await start(t, { ...files, 'a.go': 'x' })
  const chat = await lab.open()
  await chat.say('one', read('a.go'))
  renameSync(`${lab.work}/.cursor/rules/a.mdc`, `${lab.work}/.cursor/rules/c.mdc`)
  lab.write({ '.cursor/rules/b.mdc': cursor('globs: *.go', 'MK-scoped') })
  await chat.say('two')
  const requests = await chat.say('word '.repeat(200_000), { overflow: true })
  eq(seen(requests, '<compacted-summary>', 'MK-a', 'MK-scoped'), ['01', '11', '11'])
})
