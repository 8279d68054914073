// A model that searches the web itself and cites what it finds, in LangChain's standard blocks.
import type { AIMessageChunkFields } from '@langchain/core/messages';
import { createAgent } from 'langchain';
import rules from '../../shared/rules/gallery.json' with { type: 'json' };
import { words } from '../built-in/chunks.js';
import { RuleBasedModel } from '../built-in/rule-based-model.js';

const SEARCH_MS = 700;

class SearchingModel extends RuleBasedModel {
  protected override *script(): Generator<AIMessageChunkFields | number> {
    for (const [index, { text = '', ...block }] of rules.search.entries()) {
      if (block.type === 'server_tool_result') yield SEARCH_MS;
      for (const word of words(text)) yield { content: [{ type: 'text', text: word, index }] };
      yield { content: [{ ...block, ...(text && { text: '' }), index }] };
    }
  }
}

export const search = createAgent({ model: new SearchingModel([]) });
