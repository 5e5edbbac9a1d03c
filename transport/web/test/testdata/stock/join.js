export const join = (name) => JSON.stringify({ t: 'join', name });
