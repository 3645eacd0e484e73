"""From a method's scores to likelihood ratios, or to the bands that give a verdict."""
