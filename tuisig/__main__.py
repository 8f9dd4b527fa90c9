from tuisig.cli import main

main()
