// idiomorph is loaded by its own script tag.
declare const Idiomorph: {
  morph(
    old: Element,
    html: string,
    options: {
      callbacks: {
        beforeNodeMorphed(old: Node, next: Node): boolean;
        beforeAttributeUpdated(name: string, element: Element): boolean;
      };
    },
  ): void;
};
