// Who has the keys: the game, a field of its HUD, or the rest of the page.

const NOT_FOR_TYPING = /^(button|checkbox|color|file|image|radio|range|reset|submit)$/;

export class Focus {
  #canvas;
  #root;
  /** Whether the player's last click or focus was in this client, of the several a page may hold. */
  #ours = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {ShadowRoot} root
   * @param {AbortSignal} signal
   */
  constructor(canvas, root, signal) {
    this.#canvas = canvas;
    this.#root = root;
    const options = { signal, capture: true };
    /** @param {Event} event */
    const notePlace = (event) => (this.#ours = event.composedPath().includes(root));
    addEventListener('pointerdown', notePlace, options);
    addEventListener('focusin', notePlace, options);
    root.addEventListener('focusin', notePlace, options); // a move within the root stays inside it
    canvas.addEventListener('blur', () => (this.#ours = root.activeElement === canvas), options);

    // Each of these waits, so that the game's own listeners may move the focus first.
    root.addEventListener('focusout', () => setTimeout(() => this.claim()), options);
    root.addEventListener('click', (event) => this.#afterClick(event), options);
    root.addEventListener('change', (event) => this.#afterChoice(event), options);
    root.addEventListener('keydown', (event) => this.#onKey(event), options);
  }

  get hasMouse() {
    return this.#root.pointerLockElement === this.#canvas;
  }

  /** Gives the game the keys. */
  take() {
    this.#canvas.focus({ preventScroll: true });
  }

  /**
   * Whether the keys are the game's. They are while it has the mouse, unless the player is typing,
   * and they come back from a control that has lost the focus, or was hidden or removed with it.
   * A modal dialog keeps them, wherever in it the player clicks.
   */
  hasKeys() {
    const focused = focusedElement();
    if (this.#root.querySelector('dialog:modal')) return false;
    if (focused === this.#canvas) return true;
    return this.hasMouse ? !takesTyping(focused) : this.#ours && !focused;
  }

  /** Moves the focus to the game if the keys are its own, and says whether they are. */
  claim() {
    const ours = this.hasKeys();
    if (ours && this.#root.activeElement !== this.#canvas) this.take();
    return ours;
  }

  /**
   * A button keeps the focus after a click, and Space would press it again.
   * @param {Partial<MouseEvent>} event
   */
  #afterClick(event) {
    const byKeyboard = event.detail === 0; // then the player is tabbing through the controls
    if (byKeyboard) return;
    setTimeout(() => {
      const focused = focusedElement();
      if (this.#ours && !takesTyping(focused)) this.take();
    });
  }

  /**
   * A list that is under the pointer was chosen from with it, and is done with, like a button.
   * @param {Event} event
   */
  #afterChoice({ target }) {
    if (target instanceof HTMLSelectElement && target.matches(':hover'))
      setTimeout(() => this.take());
  }

  /** @param {Partial<KeyboardEvent>} event */
  #onKey(event) {
    if (event.code === 'Escape' && !event.isComposing) setTimeout(() => this.take());
  }
}

/** The element with the focus, through any shadow roots, or null if nothing visible has it. */
function focusedElement() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element === document.body || !element?.getClientRects().length ? null : element;
}

/** @param {Element | null} element */
function takesTyping(element) {
  if (element instanceof HTMLInputElement) return !NOT_FOR_TYPING.test(element.type);
  if (element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement) return true;
  return element instanceof HTMLElement && element.isContentEditable;
}
