// What slides.js uses of the libraries that the page carries.
declare const Reveal: {
  initialize(options: object): Promise<void>;
  on(event: string, listener: () => void): void;
  getCurrentSlide(): HTMLElement | undefined;
};
declare const RevealNotes: object;
