// Hands a game's messages to their handlers, and brings those of old replays up to date.

import { callGame, checkListener } from '../net/events.js';

/** @import {Client, Message} from '../api.js' */

/**
 * Calls one handler for each message type. Returns a function that removes the handlers.
 * @type {(client: Client, handlers: Record<string, (message: any) => unknown>) => () => void}
 */
export function onMessages(client, handlers) {
  return client.on('message', (message) => {
    if (Object.hasOwn(handlers, message.t)) handlers[message.t](message);
  });
}

/**
 * Returns a client whose messages are converted, for replays of an older version of a game. Each
 * converter returns the messages that replace one of its type. A converter named "roster" is called
 * after each roster, and may return messages too.
 * @type {(client: Client, converters: Record<string, (message: any) => Message[]>) => Client}
 */
export function migrate(client, converters) {
  /** @type {Set<(value: any) => void>} */
  const listeners = new Set();

  /** @param {Message[]} messages */
  function tell(messages) {
    for (const message of messages) {
      for (const listener of [...listeners]) callGame(listener, message);
    }
  }
  client.on('roster', (members) => tell(converters.roster?.(members) ?? []));
  client.on('message', (message) => {
    tell(Object.hasOwn(converters, message.t) ? converters[message.t](message) : [message]);
  });

  return {
    ...client,
    on(name, listener) {
      if (name !== 'message') return client.on(name, listener);
      if (checkListener(listener, 'event "message"')) listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
