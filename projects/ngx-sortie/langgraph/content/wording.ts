// Some facts reach the wire only as English sentences. Every pattern for those is here.

/** Deep Agents answers a call that never ended with this, and marks the answer as successful. */
export const PATCHED_AS_CANCELLED =
  /^Tool call \S+ with id \S+ (was cancelled|did not complete|could not be executed)/;

/** Deep Agents answers a dispatch of an unknown subagent with this, also marked as successful. */
export const UNKNOWN_SUBAGENT = /^We cannot invoke subagent .+ because it does not exist/;

/** LangChain puts this before the result of an edited call. It captures the arguments that ran. */
export const EDIT_NOTICE =
  /^Note: a human reviewer replaced this tool call.*? with arguments (\{.*\})\.(?:\n\nTool response:\n?|$)/;

/** What LangChain writes before the reason for a rejection, or in its place. */
export const REJECTION_NOTICE = /^User rejected the tool call for `.*?` with (?:reason: |id .*)/;

/** The text of the message with which langgraph-supervisor hands back. */
export const HAND_BACK_FILLER = /^Transferring back to \S+$/;
