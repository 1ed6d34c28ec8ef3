from phasescout.cli import main

main()
