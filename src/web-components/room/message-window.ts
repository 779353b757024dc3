import type { ReactiveController, ReactiveControllerHost } from "lit";

/** How many messages are in the page at once, and how many the window moves by. */
const SIZE = 90;
const STEP = 30;
const NEAR_EDGE_PX = 400;
const AT_BOTTOM_PX = 24;

/**
 * Chooses which messages are rendered, and owns the scroll position.
 * 1. While the reader is at the bottom, the window and the view follow new messages. Only the reader ends that.
 * 2. Otherwise nothing that they can see moves: when the window slides, a visible message is held in its place.
 * Heights are never estimated, so the scrollbar spans the window and not the whole history.
 */
export class MessageWindow implements ReactiveController {
  start = 0;
  following = true;
  /** Whether the last render brought in old messages, which a screen reader should not announce. */
  slid = true;

  #count = 0;
  #scroller?: HTMLElement;
  #top = 0;
  /** Scrolling that a render or a resize saw before its event came. */
  #movedAhead = 0;
  #anchor?: { element: Element; top: number };
  #restore = false;
  #resizes?: ResizeObserver;

  constructor(private readonly host: ReactiveControllerHost & { renderRoot: ParentNode }) {
    host.addController(this);
  }

  get end(): number {
    return Math.min(this.start + SIZE, this.#count);
  }

  /** To be called before each render. */
  fit(count: number): void {
    // The reader may have scrolled since the last frame, in which case the event is still to come.
    this.#readAhead();
    const added = count - this.#count;
    if (added > 0) this.slid = added > STEP;
    if (added < 0 || (added > SIZE && this.following)) this.reset(count);
    this.#count = count;
    if (this.following) this.start = Math.max(this.start, count - SIZE);
  }

  /** For another conversation than the last one. A long one opens on its last few messages, which is quicker. */
  reset(count: number): void {
    this.start = count > SIZE ? count - STEP : 0;
    this.#count = count;
    this.following = this.slid = true;
  }

  readonly toLatest = (): void => {
    this.slid = this.end < this.#count;
    this.following = this.#restore = true;
    this.host.requestUpdate();
  };

  readonly showEarlier = (): void => this.#slideTo(this.start - STEP);

  readonly onScroll = (): void => {
    const wasFollowing = this.following;
    const moved = this.#readPosition() + this.#movedAhead;
    this.#movedAhead = 0;
    if (moved < 0 && this.#top < NEAR_EDGE_PX && this.start > 0) this.showEarlier();
    if (moved > 0 && this.#fromBottom() < NEAR_EDGE_PX && this.end < this.#count) this.#slideTo(this.start + STEP);
    if (this.following !== wasFollowing) this.host.requestUpdate();
  };

  readonly onKeydown = (event: KeyboardEvent): void => {
    if (event.target !== this.#scroller || (event.key !== "Home" && event.key !== "End")) return;
    event.preventDefault();
    if (event.key === "End") this.toLatest();
    else this.#toFirst();
  };

  hostConnected(): void {
    // An element that is moved in the document loses its scroll position.
    this.#restore = true;
  }

  hostDisconnected(): void {
    this.#resizes?.disconnect();
    this.#resizes = undefined;
  }

  hostUpdated(): void {
    const scroller = this.host.renderRoot.querySelector<HTMLElement>(".scroller");
    if (!scroller) return;
    this.#scroller = scroller;
    if (!this.#resizes) {
      this.#resizes = new ResizeObserver(() => {
        this.#readAhead();
        this.#place();
      });
      for (const element of [scroller, ...scroller.children]) this.#resizes.observe(element);
    }
    this.#place();
  }

  #toFirst(): void {
    this.start = this.#top = 0;
    this.following = false;
    this.slid = this.#restore = true;
    this.host.requestUpdate();
  }

  #slideTo(start: number): void {
    const edge = this.#scroller?.getBoundingClientRect().top ?? 0;
    const rendered = [...(this.#scroller?.querySelectorAll("[data-id]") ?? [])];
    const element = rendered.find((message) => message.getBoundingClientRect().bottom > edge);
    this.#anchor = element && { element, top: element.getBoundingClientRect().top };
    this.start = Math.max(0, start);
    this.following = false;
    this.slid = true;
    this.host.requestUpdate();
  }

  #fromBottom(): number {
    const scroller = this.#scroller;
    return scroller ? scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight : 0;
  }

  #readAhead(): void {
    const moved = this.#readPosition();
    if (!this.following) this.#movedAhead += moved;
  }

  /** Gives how far the reader has scrolled since we last looked. */
  #readPosition(): number {
    if (!this.#scroller?.clientHeight || this.#restore) return 0;
    const moved = this.#scroller.scrollTop - this.#top;
    this.#top = this.#scroller.scrollTop;
    if (moved > 0 && this.#fromBottom() < AT_BOTTOM_PX && this.end === this.#count) this.following = true;
    // Content that shrinks also moves the position up, but leaves it at the very bottom.
    if (moved < 0 && this.#fromBottom() > 1) this.following = false;
    return moved;
  }

  #place(): void {
    const scroller = this.#scroller;
    if (!scroller?.clientHeight) {
      this.#restore = true;
      return;
    }
    if (this.following) scroller.scrollTop = scroller.scrollHeight;
    else if (this.#restore) scroller.scrollTop = this.#top;
    else if (this.#anchor?.element.isConnected) {
      scroller.scrollTop += this.#anchor.element.getBoundingClientRect().top - this.#anchor.top;
    }
    this.#anchor = undefined;
    this.#restore = false;
    this.#top = scroller.scrollTop;
  }
}
