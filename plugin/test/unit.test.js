import assert from 'node:assert/strict'
import { execFile, execFileSync } from 'node:child_process'
import { chmodSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { beforeEach, test } from 'node:test'
import { promisify } from 'node:util'
import { parseRuleFile } from '../src/rules/header.js'
import { makeMessage, ruleKey, rulePart, sentIn } from '../src/rules/message.js'
import { findProgram } from '../src/rules/program.js'
import { makeRule } from '../src/rules/rule.js'
import { createSettings } from '../src/settings.js'
import { readState, saveState } from '../src/state.js'
import { guard } from '../src/web/route.js'
import { scratch, writeFiles } from './lab.js'
import { PLUGIN, PROGRAM } from './paths.js'

const eq = assert.deepEqual
let file
beforeEach(() => {
  process.env.DSH_HOME = scratch()
  file = `${process.env.DSH_HOME}/dshrules-state.json`
})

test('a message has the source that its session format takes, and either is recognised', () => {
  const rule = makeRule({ id: 'a "b"\n<c>', mode: 'glob', globs: ['*'], body: 'x', sources: [] })
  const old = { kind: 'plugin', plugin: 'dshrules-loader', form: 'instructions' }
  for (const [version, source] of [
    [0, old],
    [3, old],
    [4, { kind: 'plugin:dshrules-loader', form: 'instructions' }],
  ]) {
    const message = makeMessage({ header: { version } }, [rulePart(rule).text])
    eq(message.source, source)
    eq(JSON.parse(JSON.stringify(message)), message)
    eq(sentIn([message]).get(ruleKey(rule)), rule.digest)
    eq(sentIn([{ ...message, source: { kind: 'user' } }]).size, 0)
  }
})

test("the plugin and the program read the user's own rules alike", () => {
  const headers = [
    'paths: **/*.go',
    'paths: "*.go, sub/{a,b}.ts"',
    'paths: ["./sub/", "!**/*.go"]',
    'description: a: b\npaths:\n- **/*.ts # why\n- "!a.ts"',
    'Paths:\n  - /a.go',
    'paths:\n  - "!*.go"',
    'paths: []',
    'title: Always',
  ]
  const paths = ['a.go', 'a.ts', 'sub/a.go', 'sub/a.ts']
  for (const header of headers) {
    const dir = scratch()
    const text = `\ufeff---\n${header}\n---\n\nText.\n`.replaceAll('\n', '\r\n')
    writeFiles(dir, { '.dsh/rules/a.md': text })
    const { files } = JSON.parse(execFileSync(PROGRAM, ['explain', '--json', ...paths], { cwd: dir }))
    const rule = makeRule(parseRuleFile(text.slice(1)))
    eq(
      paths.map((path) => rule.globs.length === 0 || rule.matches(path)),
      files.map(({ rules }) => rules.length === 1),
      header,
    )
    eq(rule.body, 'Text.')
  }
  assert.throws(() => parseRuleFile('---\npaths: a\nText'), /never closed/)
  assert.throws(() => parseRuleFile('---\npaths: ["a\n---\nText'), /not valid YAML/)
  eq(parseRuleFile('---\nProse.\n---\nMore.').body, '---\nProse.\n---\nMore.')
})

test('a repository cannot supply the program', async (t) => {
  const dir = scratch()
  writeFiles(dir, { 'node_modules/.bin/dshrules': '#!/bin/sh' })
  chmodSync(`${dir}/node_modules/.bin/dshrules`, 0o755)
  const { PATH } = process.env
  t.after(() => Object.assign(process.env, { PATH }))
  process.env.PATH = `.:node_modules/.bin:${dir}/node_modules/.bin`
  eq(
    [await findProgram('dshrules', dir), await findProgram('dshrules', scratch())],
    [undefined, `${dir}/node_modules/.bin/dshrules`],
  )
  assert.match(createSettings({ program: './bin/dshrules' }).current().problems[0], /absolute path/)
  await assert.rejects(createSettings({}).save({ program: '/bin/sh' }), { code: 'bad-setting' })
})

test('state of version 1 opens', () => {
  const conversations = { s: { mode: 'replace', section: 'a', text: 'b' }, t: { mode: 'none' } }
  const state = { version: 1, settings: { alwaysBytes: 5 }, default: { mode: 'append', text: 'x' }, conversations }
  writeFileSync(file, JSON.stringify(state))
  eq([readState(), createSettings({ alwaysBytes: 9 }).current().settings.alwaysBytes], [{ state }, 5])
})

test('corrupt state is set aside, and newer state is left alone', async () => {
  for (const corrupt of ['{"version": 1, "sett', '{"version": 1}']) {
    writeFileSync(file, corrupt)
    assert.match(readState().problem, /corrupt/)
    await saveState((state) => Object.assign(state.settings, { enabled: false }))
    const aside = readdirSync(process.env.DSH_HOME)
      .filter((name) => name.includes('.corrupt-'))
      .sort()
      .at(-1)
    eq([readFileSync(`${process.env.DSH_HOME}/${aside}`, 'utf8'), readState().state.settings], [corrupt, { enabled: false }])
  }
  writeFileSync(file, '{"version": 2}')
  await assert.rejects(saveState(assert.fail), { code: 'state-newer' })
  eq(readFileSync(file, 'utf8'), '{"version": 2}')
})

test('a failed write is unsaved', async () => {
  mkdirSync(file)
  await assert.rejects(createSettings({}).save({ enabled: false }), { code: 'not-saved' })
  eq([createSettings({}).current().settings.enabled, readdirSync(process.env.DSH_HOME)], [true, ['dshrules-state.json']])
})

test("two processes do not lose each other's saves", async () => {
  const code = `import { saveState } from '${PLUGIN}/src/state.js'
    for (let i = 0; i < 25; i++) await saveState((state) => { state.conversations[process.pid + '-' + i] = { mode: 'none' } })`
  await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, ['--input-type=module', '-e', code])))
  eq(Object.keys(readState().state.conversations).length, 75)
})

test("the guard takes DSH's own check where there is one, and else wants a loopback socket", () => {
  const from = (remoteAddress) => ({ headers: { host: 'localhost:1' }, socket: { remoteAddress } })
  guard(from('::ffff:127.0.0.1'), {})
  assert.throws(() => guard(from('192.0.2.1'), undefined), { code: 'forbidden' })
  guard(from('192.0.2.1'), { requestRejection() {} })
  assert.throws(() => guard(from('127.0.0.1'), { requestRejection: () => 401 }), { code: 'unauthorized', status: 401 })
})
