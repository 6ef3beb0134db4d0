import { z } from 'zod';
import { decide } from '../../core/decide.ts';
import type { CallEffect } from '../../core/decision.ts';
import { InputError } from '../../core/input/error.ts';
import { prefixed, WordedError } from '../../core/words.ts';
import type { By } from '../audit.ts';
import type { Engine } from '../engine.ts';
import { Modules } from './modules.ts';
import { post } from './post.ts';
import { runModule } from './run-module.ts';
import type { Endpoint, Gateway, Module } from './schema.ts';
import { withoutSecrets, withSecretsOf } from './secrets.ts';
import { templateProblem } from './template.ts';
import { GATEWAY, TextMessages } from './text-messages.ts';

const ENDPOINT = 'endpoint';

const answerSchema = z.strictObject({ fields: z.record(z.string(), z.unknown()).optional() }).nullable();

/** What a workspace's extension names stand for. Making one starts the engine's calls and text messages. */
export class Extensions {
  readonly #engine: Engine;
  readonly #modules: Modules;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#modules = new Modules(engine.dir, engine.fingerprint);
    const texts = new TextMessages(engine.courier.logged);
    engine.handle({
      call: (effect, { signal }) =>
        this.#call(effect, signal).catch((error) => {
          throw prefixed(`The extension "${effect.name}" `, `扩展“${effect.name}”`, error);
        }),
      textMessage: async (effect, delivery) => {
        const gateway = await this.#gateway();
        if (gateway) await texts.send(gateway, engine.catalog.directory, effect, delivery);
      },
    });
  }

  async list(): Promise<{ endpoints: Endpoint[]; modules: Module[]; gateway: Gateway | null }> {
    const endpoints = await this.#engine.entries.list<Endpoint>(ENDPOINT);
    const gateway = await this.#gateway();
    return {
      endpoints: endpoints.map(({ body }) => withoutSecrets(body)),
      modules: await this.#modules.list(),
      gateway: gateway ? withoutSecrets(gateway) : null,
    };
  }

  async saveEndpoint(endpoint: Endpoint, by: By): Promise<void> {
    const saved = withSecretsOf(await this.#endpoint(endpoint.name), endpoint);
    await this.#engine.entries.put(ENDPOINT, endpoint.name, saved, by);
  }

  removeEndpoint(name: string, by: By): Promise<void> {
    return this.#engine.entries.remove(ENDPOINT, name, by);
  }

  async setGateway(gateway: Gateway | null, by: By): Promise<void> {
    if (!gateway) return this.#engine.entries.remove(...GATEWAY, by);
    const message = templateProblem(gateway.body);
    if (message) throw new InputError([{ message }]);
    await this.#engine.entries.put(...GATEWAY, withSecretsOf(await this.#gateway(), gateway), by);
  }

  #endpoint(name: string): Promise<Endpoint | undefined> {
    return this.#engine.entries.get(ENDPOINT, name);
  }

  #gateway(): Promise<Gateway | undefined> {
    return this.#engine.entries.get(...GATEWAY);
  }

  async #call(effect: CallEffect, signal: AbortSignal): Promise<Record<string, unknown> | undefined> {
    const { instance, visit, key } = effect;
    const fields = fieldsIn(await this.#ask(effect, signal));
    // The engine would refuse wrong fields for good. They are the extension's fault, so they climb the error queues.
    const { refusal } = await this.#engine.read((family, world) =>
      decide(family, { id: key, action: 'answer', instance, visit, fields }, world),
    );
    const problems = refusal?.problems?.map(({ message }) => message);
    if (!problems) return fields;
    throw new WordedError(
      `gave an answer that does not fit: ${problems.map(({ en }) => en).join('; ')}`,
      `的应答不符合表单：${problems.map(({ zh }) => zh).join('；')}`,
    );
  }

  async #ask({ name, key, instance, fields }: CallEffect, signal: AbortSignal): Promise<string> {
    const request = { name, key, instance, fields };
    const [endpoint, module] = await Promise.all([this.#endpoint(name), this.#modules.load(name)]);
    if (endpoint && module)
      throw new WordedError('is both an endpoint and a module; remove one', '既是端点又是模块，请移除其一');
    if (endpoint) return post(endpoint, request, key, signal);
    if (module) return runModule(module, request, signal);
    throw new WordedError(
      'is not registered; add an endpoint or install a module of that name',
      '尚未注册，请添加同名的端点或安装同名的模块',
    );
  }
}

function fieldsIn(answer: string): Record<string, unknown> | undefined {
  try {
    return answerSchema.parse(JSON.parse(answer.trim() || 'null'))?.fields;
  } catch {
    throw new WordedError(
      'must answer with nothing, or with JSON of the form { "fields": { … } }',
      '的应答须为空，或是形如 { "fields": { … } } 的 JSON',
    );
  }
}
