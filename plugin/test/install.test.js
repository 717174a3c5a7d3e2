import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { cpSync, readFileSync } from 'node:fs'
import { test } from 'node:test'
import { addPlugin, Lab, scratch } from './lab.js'
import { textOf, times } from './model.js'
import { PLUGIN, PROGRAM, ROOT } from './paths.js'

test('the plugin loads from a git URL', async (t) => {
  const [repo, installed] = [scratch(), scratch()]
  cpSync(PLUGIN, `${repo}/plugin`, { recursive: true, filter: (name) => !name.endsWith('/node_modules') })
  execFileSync('sh', ['-c', 'git init -q && git add -A && git -c user.name=t -c user.email=t@example.invalid commit -qm x'], {
    cwd: repo,
  })
  addPlugin(installed, 'headless', `git+file://${repo}#path:/plugin`)
  const lab = await Lab.create(t, { files: { '.cursorrules': 'MK-rule' }, installed })
  assert.deepEqual(times(await lab.runTask('one'), 'MK-rule'), [1])
})

test('the plugin, the program and the changelog have one version', () => {
  const { version } = JSON.parse(readFileSync(`${PLUGIN}/package.json`))
  assert.equal(execFileSync(PROGRAM, ['--version'], { encoding: 'utf8' }).split(/[\s+]/)[2], version)
  assert.equal(/^## (\S+)/m.exec(readFileSync(`${ROOT}/CHANGELOG.md`, 'utf8'))[1], version)
})

test('the model receives what the docs show', async (t) => {
  const lab = await Lab.create(t)
  const [, ...entries] = readFileSync(`${ROOT}/testdata/example.txtar`, 'utf8').split(/^-- (.+) --\n/m)
  for (let i = 0; i < entries.length; i += 2) lab.write({ [entries[i]]: entries[i + 1] })
  const [request] = await lab.runTask('one')
  const message = /<system-reminder>\n<project-rules.*?<\/system-reminder>/s.exec(textOf(request))[0]
  assert.ok(readFileSync(`${ROOT}/README.md`, 'utf8').includes(message), `the README should show:\n${message}`)
})
