/** Marks where the keyboard goes on from when what it was on has gone. The last on the page counts. */
export const FOCUS_HOME = { 'data-focus-home': true };

const isLost = () => document.activeElement === document.body;

function focusHome(): void {
  [...document.querySelectorAll<HTMLElement>('[data-focus-home]')]
    .findLast((home) => home.checkVisibility())
    ?.focus({ preventScroll: true });
}

/** For a page that has just been drawn: the keyboard follows from the link that led to it. */
export function focusNewPage(): void {
  if (isLost() || document.activeElement?.matches('nav a')) focusHome();
}

/** For a dialog that has just gone, unless something else has taken the keyboard. */
export function giveFocusBack(opener: Element | null): void {
  if (isLost() && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  if (isLost()) focusHome();
}

const NOTHING_TO_CHOOSE = '[role=radiogroup]:has(:checked) :not(:checked), label:only-child [type=radio]:checked';
const FIELD = `:is(input, textarea):not(:disabled, [type=file], ${NOTHING_TO_CHOOSE})`;
const SAFE_ANSWER = '.ant-modal-footer .ant-btn-primary:not(:disabled, .ant-btn-dangerous)';

/** Its first field; or else its main button, if that does no harm. */
export function focusIntoDialog(dialog: Element | null | undefined): void {
  (dialog?.querySelector<HTMLElement>(FIELD) ?? dialog?.querySelector<HTMLElement>(SAFE_ANSWER))?.focus();
}

/** As an `Alert`'s ref: one that appears in a long page or dialog is scrolled to. */
export function bringIntoView(alert: { nativeElement: HTMLElement } | null): void {
  alert?.nativeElement.scrollIntoView({ block: 'nearest' });
}
