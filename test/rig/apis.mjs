// How each vendor's API carries a scripted turn. `answer` returns the server-sent events of one response.

let serial = 0;
const nextId = (prefix) => `${prefix}_${process.pid}_${++serial}`;

const anthropic = {
  serves: (path) => path.endsWith('/messages'),
  messages: (body) => body.messages,
  answer({ text, tools = [] }, { model }) {
    const usage = { input_tokens: 100, output_tokens: 10 };
    const blocks = [
      ...(text
        ? [
            [
              { type: 'text', text: '' },
              { type: 'text_delta', text },
            ],
          ]
        : []),
      ...tools.map(({ name, input }) => [
        { type: 'tool_use', id: nextId('toolu'), name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      ]),
    ];
    return [
      {
        type: 'message_start',
        message: { id: nextId('msg'), type: 'message', role: 'assistant', model, content: [], usage },
      },
      ...blocks.flatMap(([block, delta], index) => [
        { type: 'content_block_start', index, content_block: block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: tools.length > 0 ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ];
  },
};

const openai = {
  serves: (path) => path.endsWith('/responses'),
  messages: (body) => body.input,
  answer({ text, tools = [] }) {
    const call = ({ name, input }) =>
      typeof input === 'string'
        ? { type: 'custom_tool_call', call_id: nextId('call'), name, input }
        : { type: 'function_call', call_id: nextId('call'), name, arguments: JSON.stringify(input) };
    const message = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] };
    const output = [...(text ? [message] : []), ...tools.map(call)].map((item) => ({ id: nextId('item'), ...item }));
    const id = nextId('resp');
    return [
      { type: 'response.created', response: { id } },
      ...output.map((item, index) => ({ type: 'response.output_item.done', output_index: index, item })),
      { type: 'response.completed', response: { id, status: 'completed', output } },
    ];
  },
};

const google = {
  serves: (path) => path.endsWith(':streamGenerateContent'),
  messages: (body) => body.contents,
  answer({ text, tools = [] }) {
    const parts = [
      ...(text ? [{ text }] : []),
      ...tools.map(({ name, input }) => ({ functionCall: { name, args: input } })),
    ];
    return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] }];
  },
};

export const APIS = [anthropic, openai, google];
