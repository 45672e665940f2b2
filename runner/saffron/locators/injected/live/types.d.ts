interface Window {
  /** Exposed by live/page.py. It answers with the mode. */
  saffronLiveReport(gesture: object): Promise<"pick" | "record" | null>;
  /** What live/page.py calls. `passing` lets the next click through to the page. */
  saffronLive: { passing: boolean };
}

interface CSSStyleDeclaration {
  webkitTextSecurity?: string;
}
