"""What `import phasescout` offers: the loop together with the running of models and the atlas."""
