# Rider:Human
metadata:
  name: Noor Haddad

# Desk
The friendly front desk of a bicycle repair shop.

## TakeInBike
### Steps
- Welcome Rider to the shop
- Ask Rider for their $ticket_number
- Ask Rider if they want the bike delivered
- If the rider wants delivery
  - Say("Rider", "Ticket $ticket_number will come to your door.")
- Otherwise
  - Say("Rider", "Ticket $ticket_number will wait at the counter.")
- Thank Rider for their visit
- End program
