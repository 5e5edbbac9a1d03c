/** @param {import('tinyfps').Client} client */
export default function (client) {
  const chat = client.hud.appendChild(document.createElement('div'));
  const field = chat.appendChild(document.createElement('input'));
  const note = chat.appendChild(document.createElement('div'));
  Object.assign(field, { ariaLabel: 'Chat', maxLength: 200, hidden: true });
  chat.className = 'chat';
  note.role = 'status';
  client.style(`.chat { position: absolute; left: var(--free-left); top: var(--free-top) }
    .chat input { font-size: 16px }`);
  let last = { text: '', at: -Infinity };

  client.action('chat', { key: 'KeyT', touch: 'Chat' }, (down) => {
    if (!down) return;
    field.hidden = false;
    field.focus();
  });
  field.onblur = () => {
    field.hidden = true;
    note.textContent = '';
  };
  field.onkeydown = ({ key, isComposing }) => {
    if (key !== 'Enter' || isComposing) return;
    if (field.value && !client.send('chat', { text: field.value })) {
      note.textContent = `Not sent: ${client.id() < 0 ? 'you have no seat' : 'reconnecting'}.`;
      return;
    }
    last = { text: field.value, at: performance.now() };
    field.value = '';
    client.focus();
  };
  // A link can be dead for 5 s before the client knows.
  client.on('close', () => {
    if (!last.text || performance.now() - last.at > 6000) return;
    field.value = `${last.text} ${field.value}`.trim();
    field.hidden = false;
    note.textContent = 'The link was lost, so this may not have been sent.';
    last.text = '';
  });
}
