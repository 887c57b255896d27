from newdawn_client.cli import main

main()
