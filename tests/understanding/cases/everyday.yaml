# Everyday Portuguese over names that are English, run together or say nothing. Outcomes as in planner.yaml.
nursery:
  Qual o preço de lista médio dos produtos?: SELECT AVG(list_price) FROM products
  Quantas ferramentas temos?: SELECT 2
  Quantos produtos de decoração temos?: SELECT 1
  Quais produtos estão com estoque zerado?: SELECT 'Podão'
  Quanto custa o regador?: SELECT 30.5
  Qual o custo do regador?: SELECT 11.5
  Qual a receita de março de 2025?: SELECT 2 * 45.5 + 9 * 30.5 + 80.5
  Qual produto deu mais dinheiro?: SELECT 'Terrário'
  Quantas vendas fizemos em abril de 2025?: SELECT 2
  Quem fornece a pitangueira?: SELECT 'Horto Aldeia'
  Quem foi contratado em 2021?: SELECT 'Ione', 'Tenório'
  Quantas admissões tivemos em 2023?: SELECT 2
  Quantos pedidos a Iara Bulhões fez?: SELECT 1
  Quantos funcionários tem na filial Casa Forte?: SELECT 2
  Qual vendedor tem mais pedidos?: asks SELECT 'Davi'
  Qual a cidade onde temos mais clientes?: SELECT 'Olinda'
  Quantos boletos vencem em maio de 2025?: asks SELECT 2
  Quem são os clientes de Pernambuco?: SELECT first_name FROM customers WHERE state = 'PE'
  # Not every employee sells, and "onde" is never just left out.
  Quantos vendedores temos?: model (misreading)
  Quem trabalha com a Zilda Maciel?: model (unused_word)
  Onde temos mais pedidos?: clarify
