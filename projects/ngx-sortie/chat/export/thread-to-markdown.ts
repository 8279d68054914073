import type { Message, Part, Subagent, TextPart, ToolCall, Transcript } from 'ngx-sortie';
import { fencedCode } from 'ngx-sortie/markdown';
import type { ChatStrings } from '../strings/strings';

/** A transcript as a Markdown document, with its calls, and its cards as nested quotes. */
export function threadToMarkdown(transcript: Transcript, strings: ChatStrings): string {
  const body = new Writer(strings).transcript(transcript, true);
  return `${join(`# ${literal(strings.conversation)}`, body)}\n`;
}

class Writer {
  constructor(private readonly strings: ChatStrings) {}

  /** Names the speaker wherever it changes. A card's own name is in its title already. */
  transcript(transcript: Transcript, isRoot: boolean): string {
    let last = isRoot ? '' : this.strings.assistant;
    const names = new Set(transcript.messages().flatMap((message) => message.name() ?? []));
    const blocks = transcript.messages().map((message) => {
      const role = this.strings[message.role];
      // A lone agent's name is only that of its graph.
      const isNamed = names.size > 1 && message.role === 'assistant';
      const speaker = (isNamed && message.name()) || role;
      const heading = speaker === last ? '' : `${isRoot ? '##' : '####'} ${literal(speaker)}`;
      last = speaker;
      const parts = message.parts().map((part) => this.part(part, message));
      return join(heading, parts.join('\n\n'), note(this.shortfall(message)));
    });
    return blocks.filter(Boolean).join('\n\n');
  }

  private shortfall(message: Message): string {
    const status = message.status();
    if (status === 'stopped' || status === 'unsent') return this.strings[status];
    return message.finishReason() === 'length' ? this.strings.cutOff : '';
  }

  private part(part: Part, message: Message): string {
    const { strings } = this;
    switch (part.type) {
      case 'text':
        // The chat shows what a person typed as it is, and not as Markdown.
        if (message.role === 'user') return typed(part.text());
        return join(withClosedFence(part.text()), this.sources(part));
      case 'reasoning':
        return quote(join(title(strings.reasoning), withClosedFence(part.text())));
      case 'step':
        return quote(join(title(part.name), code(part.text) || note(strings.stepNotKept)));
      case 'media':
        return link(`${strings.file}: ${part.name ?? part.mimeType}`, part.url);
      case 'handoff':
        return note(strings.handoff(part.to));
      case 'plan':
        return join(
          title(strings.plan),
          part.steps.map(({ names }, at) => `${at + 1}. ${literal(names.join(', '))}`).join('\n'),
        );
      case 'block':
        return join(title(part.name), code(part.value));
      case 'ui':
        return join(title(part.name), code(part.rawProps()));
      case 'tool-call':
        return this.call(part);
      case 'subagent':
        return this.card(part);
    }
  }

  private sources(part: TextPart): string {
    const items = part
      .citations()
      .flatMap(({ title, url }) => (title || url ? `- ${link(title || url || '', url)}` : []));
    return labelled(this.strings.sources, [...new Set(items)].join('\n'));
  }

  private call(call: ToolCall): string {
    const { strings } = this;
    const decisions = { edit: strings.edited, reject: strings.rejected, respond: strings.notRun };
    const decision = call.decision();
    return join(
      `${title(call.name)} · ${literal(decision ? decisions[decision] : strings[call.status()])}`,
      labelled(strings.arguments, code(call.rawArgs())),
      ...call.work().map((work) => this.card(work)),
      labelled(strings.result, code(call.rawResult())),
    );
  }

  private card(subagent: Subagent): string {
    const { strings } = this;
    const [state, result, error] = [subagent.loadState(), subagent.rawResult(), subagent.error()];
    const isRepeat =
      typeof result === 'string' && result.trim() === subagent.messages().at(-1)?.text().trim();
    const absence =
      state === 'unavailable' ? strings.transcriptUnavailable : strings.transcriptFailed;
    return quote(
      join(
        `${title(subagent.name || strings.subagent)} · ${literal(strings[subagent.status()])}`,
        typed(subagent.description()) || code(subagent.rawInput()),
        state === 'loaded' ? '' : note(absence),
        this.transcript(subagent, false),
        error ? note(error.message) : labelled(strings.result, isRepeat ? '' : code(result)),
      ),
    );
  }
}

function join(...blocks: string[]): string {
  return blocks.filter(Boolean).join('\n\n');
}

/** One line of text that no Markdown reader takes for markup. */
function literal(text: string): string {
  return text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>#|~&$]/g, '\\$&')
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2');
}

/** Plain text with its line breaks. Indented text goes in a fence, which keeps its spaces. */
function typed(text: string): string {
  if (/^[ \t]+\S/m.test(text)) return fencedCode(text);
  const paragraphs = text.trim().split(/\n\s*\n/);
  return paragraphs.map((each) => each.split('\n').map(literal).join('  \n')).join('\n\n');
}

function title(text: string): string {
  return text && `**${literal(text)}**`;
}

function note(text: string): string {
  return text && `_${literal(text)}_`;
}

function labelled(label: string, body: string): string {
  return body && join(note(label), body);
}

function quote(text: string): string {
  return text
    .split(/\r\n?|\n/)
    .map((line) => (line ? `> ${line}` : '>'))
    .join('\n');
}

/** Only a web address becomes a link. A file's own bytes are left out. */
function link(label: string, url = ''): string {
  return /^https?:\/\/[^\s<>\\]+$/i.test(url) ? `[${literal(label)}](<${url}>)` : literal(label);
}

function code(value: unknown): string {
  if (value === undefined || value === '') return '';
  if (typeof value === 'string') return fencedCode(value);
  try {
    return fencedCode(JSON.stringify(value, null, 2), 'json');
  } catch {
    // It is nested too deeply to write, which must not cost the reader the rest of the thread.
    return fencedCode('…');
  }
}

/** An answer that stopped inside a code block would turn the rest of the document into code. */
function withClosedFence(markdown: string): string {
  let open: { indent: string; fence: string } | undefined;
  for (const [, indent = '', fence = '', rest = ''] of markdown.matchAll(
    /^( {0,3})(`{3,}|~{3,})(.*)$/gm,
  )) {
    if (!open) open = fence.startsWith('`') && rest.includes('`') ? undefined : { indent, fence };
    else if (fence.startsWith(open.fence) && !rest.trim()) open = undefined;
  }
  return open ? `${markdown}\n${open.indent}${open.fence}` : markdown;
}
