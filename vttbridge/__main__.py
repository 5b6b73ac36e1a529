from vttbridge.cli import main

main(prog_name="vttbridge")
