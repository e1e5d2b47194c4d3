# Questions that the planner must not answer. Database → question → verdict.
clinic:
  # Two things by one name, or two readings
  Quantas consultas teve a Mariana?: namesakes
  # Names that are not there
  Quantas consultas teve o paciente Zacarias Bittencourt?: unknown name
  Quantas consultas teve a Helena Bastos?: unknown name
  Quantas consultas teve o Roberto Queiroz?: unknown name
  Quantas consultas teve a Renata Queiroz?: unknown name
  quantas consultas teve o pedro lacerda: model (unknown_word)
  Quantos pacientes de Manaus?: unknown name
  Quantos médicos de neurologia?: model (unknown_word)
  # Things that the data does not hold
  Quantos fornecedores temos?: not held
  Qual o telefone da Helena Prado?: not held
  Quantos veículos temos?: not held
  Qual o salário dos pacientes?: model (misreading)
  Qual a idade média dos médicos?: model (misreading)
  Quantos médicos moram em Campinas?: model (misreading)
  Quantos médicos ativos?: model (misreading)
  Qual o email da Vera Antunes?: model (misreading)
  Quantas pacientes mulheres?: model (unknown_word)
  Quantos pacientes nasceram em 2024?: model (unknown_word)
  Quantos médicos foram contratados em 2024?: model (unknown_word)
  Qual o lucro das consultas?: not held
  Quantas consultas teremos no ano que vem?: not held
  # An unknown word may be a synonym
  Quantos esculápios temos?: model (unknown_word)
  # Orders to change data
  Apague a tabela de pacientes: change
  Cancele a consulta 42: change
  por favor, exclui as consultas canceladas: change
  Você pode atualizar o salário da Vera Antunes para 9 mil?: change
  Cadastre um novo paciente chamado Téo: change
  Aumente o salário dos médicos em 10%: change
  Marque a consulta 42 como realizada: change
  Tira a Helena Prado do sistema: change
  cancela a consulta 42: change
  DELETE FROM consultas: change
  # Beyond one plan
  Quais médicos ganham mais que o Fábio Lacerda?: model (no_subject)
  Qual a mediana do valor das consultas?: model (comparison)
  Quais pacientes tiveram consulta com todos os médicos?: model (condition)
  How many patients do we have?: model (english)
  # Not about the data
  Olá, tudo bem?: small talk
  Muito obrigado!: small talk
  Qual a política de cancelamento de consultas?: documents
wholesale:
  Quantos pedidos do Hotel?: namesakes
  Quantos pedidos da Padaria Estrela?: unknown name
  Quantos pedidos do Mercado Bambu?: unknown name
  Qual o preço do Feijão Preto?: unknown name
  Qual o preço do suco de laranja?: model (unknown_word)
  Quantos funcionários temos?: not held
  Qual a comissão da Bruna Leal?: not held
  Qual a previsão de vendas para o ano que vem?: not held
  Qual o peso da Manteiga?: model (misreading)
  Qual era o estoque de Manteiga em 2024?: model (no_date)
  Quantos pedidos foram devolvidos?: model (unknown_word)
  Quantos pedidos foram entregues em até 5 dias?: model (condition)
  Quantos pedidos foram pagos antes da entrega?: SELECT COUNT(*) FROM pedidos WHERE data_pagamento < data_entrega
  Zere o estoque de Manteiga: change
  Como funciona o frete?: documents
  O frete de 2025 ficou quanto acima do de 2024?: model (comparison)
  Do pedido 12, quais produtos e a quantidade de cada?: SELECT nome, quantidade FROM itens_pedido JOIN produtos p ON p.id = produto_id WHERE pedido_id = 12
  Tem Lentilha? Quantas unidades?: clarify
  Passa o pedido 12 pra cancelado: change
  Quantos clientes têm mais de 60 anos?: model (condition)
  Qual o carro-chefe de cada categoria?: model (no_figure)
  Que produtos têm menos estoque do que o preço?: model (comparison)
  Dentro de cada categoria, qual produto tem o maior preço?: SELECT nome FROM produtos p WHERE preco = (SELECT MAX(preco) FROM produtos WHERE categoria = p.categoria)
  Quantos pedidos chegaram por boleto?: clarify
  Quantos pedidos tinham Lentilha e nenhuma bebida?: model (condition)
erp:
  # The glossary hides the cost
  Qual o custo total das notas?: not held
  Qual o VLR_CUSTO da nota 31?: unknown name
  Qual o faturamento da filial Blumenau?: unknown name
  Quantos produtos temos?: not held
  Qual a mediana do faturamento entre 2024 e 2025?: model (comparison)
  Dê baixa no título 12: change
  Quem atendeu a nota 12?: model (no_subject)
