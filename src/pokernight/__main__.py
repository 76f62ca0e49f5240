from pokernight.cli import main

main()
