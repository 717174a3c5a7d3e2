// On real rules: every line of every due rule is in context, or its rule is named as left out.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { test } from 'node:test'
import { parseManifest } from '../src/rules/manifest.js'
import { asText } from '../src/rules/message.js'
import { bareConversation } from './bare.js'
import { pathsOf, repositories, unpack, withCorpus } from './corpus.js'
import { PROGRAM } from './paths.js'

const manifestOf = (cwd, ...args) =>
  parseManifest(
    execFileSync(PROGRAM, ['convert', '--stdout', ...args], { cwd, encoding: 'utf8', maxBuffer: 1 << 30, stdio: 'pipe' }),
  )

/** Text without its layout, which a section that two rules share may spell in two ways. */
const letters = (text) => text.replace(/^\s*\d+[.)] |[^\p{L}\p{N}]/gmu, '')

function assertAccountedFor(rules, context, where) {
  const squashed = letters(context)
  const lists =
    context.match(/<project-rules-omitted.*?<\/project-rules-omitted>|left out for their size:\n(- [^\n]+\n)+/gs) ?? []
  const named = new Set(lists.join('\n').split(/[\s,:]+/))
  for (const { id, body } of rules.filter((rule) => !named.has(rule.id))) {
    const lines = body.replace(/^ *<!--.*?-->/gms, '').split('\n')
    const lost = lines.find((line) => !context.includes(asText(line)) && !squashed.includes(letters(line)))
    assert.equal(lost, undefined, `${where}: ${id}`)
  }
}

async function converse(dir, rules, paths, config, where) {
  const step = bareConversation(dir, config)
  let context = await step()
  const scoped = rules.filter(({ mode, kind }) => mode === 'glob' && kind === 'rule')
  const files = new Set(scoped.flatMap((rule) => paths.find(rule.matches) ?? []))
  for (const file of files) context += await step(file)
  const due = [...rules.filter(({ mode }) => mode === 'always'), ...scoped.filter((rule) => [...files].some(rule.matches))]
  assertAccountedFor(due, context, where)
  assert.equal(await step(), '', `${where}: the next step sends more`)
  return due.length
}

test('no line is lost, under the default settings, a small budget, and each single tool', withCorpus, async () => {
  let count = 0
  for (const name of repositories) {
    const [dir, paths] = [unpack(name), pathsOf(name)]
    const rules = manifestOf(dir)
    count += await converse(dir, rules, paths, {}, name)
    count += await converse(dir, rules, paths, { alwaysBytes: 4000, touchBytes: 2000 }, `${name}, small budget`)
    for (const tool of new Set(rules.flatMap(({ sources }) => sources.map((source) => source.tool)))) {
      count += await converse(dir, manifestOf(dir, '--sources', tool), paths, { sources: [tool] }, `${name}, ${tool}`)
    }
  }
  assert.ok(count > 1000, `${count}`)
})

const NOT_PLAIN = /\]\(|\]:|@|#\[\[|#file:|mdc:|(AGENTS|CLAUDE)\.md|generated|do not edit|^#/i

const proseOf = (text) =>
  new Set(
    text
      .replace(/<!--.*?-->/gs, '\n@')
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => line.length >= 25 && !NOT_PLAIN.test(line)),
  )

test('few of the always-on lines that are sent are repeats', withCorpus, async (t) => {
  let repeated = 0
  for (const name of repositories) {
    const dir = unpack(name)
    const natives = ['AGENTS.md', 'CLAUDE.md'].map((file) => `${dir}/${file}`).filter(existsSync)
    let earlier = proseOf(natives.map((file) => readFileSync(file, 'utf8')).join('\n'))
    for (const [, body] of (await bareConversation(dir)()).matchAll(/^<project-rule [^\n]*\n(.*?)\n<\/project-rule>/gms)) {
      const lines = proseOf(body)
      repeated += Buffer.byteLength([...lines.intersection(earlier)].join(''))
      earlier = earlier.union(lines)
    }
  }
  t.diagnostic(`${repeated} bytes`)
  assert.ok(repeated > 0 && repeated <= 110_000, `${repeated}`)
})
