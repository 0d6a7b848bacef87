from scholarfolio.cli.app import main

main()
