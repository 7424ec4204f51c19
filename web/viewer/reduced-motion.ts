const query = matchMedia("(prefers-reduced-motion: reduce)");

export const prefersReducedMotion = () => query.matches;
