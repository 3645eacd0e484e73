"""Private: the six biases of Bevendorff, Hagen, Stein and Potthast (2019), measured."""
