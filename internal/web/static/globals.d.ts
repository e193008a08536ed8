// idiomorph is loaded by its own script tag.
declare const Idiomorph: {
  morph(
    old: Element,
    html: string,
    options: { callbacks: { beforeAttributeUpdated(name: string, element: Element): boolean } },
  ): void;
};
