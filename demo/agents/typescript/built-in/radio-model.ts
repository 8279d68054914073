import type { BaseMessage } from '@langchain/core/messages';
import vocabulary from '../../shared/rules/vocabulary.json' with { type: 'json' };
import { RuleBasedModel } from './rule-based-model.js';
import type { Reply } from './rules.js';

/** The built-in model, with a call sign before each final answer and a sign-off after it. */
export class RadioModel extends RuleBasedModel {
  protected override reply(messages: BaseMessage[]): Reply {
    const reply = super.reply(messages);
    if (reply.calls.length > 0) return reply;
    const { opening, closing } = vocabulary.radio;
    return { ...reply, text: [opening, reply.text, closing].join('\n\n') };
  }
}
