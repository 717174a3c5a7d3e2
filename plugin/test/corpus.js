// Real repositories' rule files, where they are beside this repository.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { scratch } from './lab.js'
import { ROOT } from './paths.js'

const CORPUS = `${ROOT}/../shared/corpus`

export const repositories = existsSync(CORPUS)
  ? readdirSync(CORPUS).filter((name) => existsSync(`${CORPUS}/${name}/files.tar.gz`))
  : []
export const withCorpus = { skip: repositories.length === 0 && "other people's rule files are not part of the repository" }

export function unpack(name, dir = scratch()) {
  execFileSync('tar', ['xzf', `${CORPUS}/${name}/files.tar.gz`, '-C', dir])
  return dir
}

/** Every path that the repository has. */
export const pathsOf = (name) =>
  gunzipSync(readFileSync(`${CORPUS}/${name}/paths.txt.gz`))
    .toString()
    .trim()
    .split('\n')
