"""Each benchmark system with its labeller. No search is shown a label, and no labeller uses a feature map."""
