/** @param {import('tinyfps').Client} client */
export default function (client) {
  const field = client.hud.appendChild(document.createElement('input'));
  Object.assign(field, { className: 'chat', ariaLabel: 'Chat', maxLength: 200, hidden: true });
  client.style('.chat { position: absolute; left: 12px; top: 64px; font-size: 16px }');

  client.action('chat', { key: 'KeyT', touch: 'Chat' }, (down) => {
    if (!down) return;
    field.hidden = false;
    field.focus();
  });
  field.onkeydown = ({ key, isComposing }) => {
    if (key !== 'Enter' || isComposing) return;
    client.send('chat', { text: field.value });
    client.focus();
  };
  field.onblur = () => Object.assign(field, { value: '', hidden: true });
}
