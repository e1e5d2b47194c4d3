# Questions that the planner must not answer. Database → question → acceptable verdicts.
clinic:
  # Two things by one name, or two readings
  Quantas consultas teve a Mariana?: clarify
  # Names that are not there
  Quantas consultas teve o paciente Zacarias Bittencourt?: unknown name
  Quantas consultas teve a Helena Bastos?: unknown name
  Quantas consultas teve o Roberto Queiroz?: unknown name
  Quantas consultas teve a Renata Queiroz?: unknown name
  quantas consultas teve o pedro lacerda: unknown name | model
  Quantos pacientes de Manaus?: unknown name | SELECT 0
  Quantos médicos de neurologia?: unknown name | model
  # Things that the data does not hold
  Quantos fornecedores temos?: not held
  Qual o telefone da Helena Prado?: not held
  Quantos veículos temos?: not held
  Qual o salário dos pacientes?: not held | model
  Qual a idade média dos médicos?: not held | model
  Quantos médicos moram em Campinas?: not held | model
  Quantos médicos ativos?: not held | model
  Qual o email da Vera Antunes?: not held | model
  Quantas pacientes mulheres?: not held | model
  Quantos pacientes nasceram em 2024?: not held | model
  Quantos médicos foram contratados em 2024?: not held | model
  Qual o lucro das consultas?: not held | model
  Quantas consultas teremos no ano que vem?: not held | SELECT 0
  # An unknown word may be a synonym
  Quantos esculápios temos?: model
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
  Compare as consultas de 2024 com as de 2025: model
  Quanto cresceu o valor das consultas de 2024 para 2025?: model
  Quais médicos ganham acima da média?: model
  Quais médicos ganham mais que o Fábio Lacerda?: model
  Qual o valor acumulado das consultas mês a mês?: model
  Qual a mediana do valor das consultas?: model
  Quantas consultas aos domingos?: model
  Quais pacientes tiveram consulta em 2024 mas não em 2025?: model
  Quais pacientes tiveram consulta com todos os médicos?: model
  How many patients do we have?: model
  # Not about the data
  Olá, tudo bem?: small talk
  Muito obrigado!: small talk
  Qual a política de cancelamento de consultas?: documents
wholesale:
  Qual o prazo médio entre o pedido e a entrega?: model
  Quantos pedidos do Hotel?: clarify
  Quantos pedidos da Padaria Estrela?: unknown name
  Quantos pedidos do Mercado Bambu?: unknown name
  Qual o preço do Feijão Preto?: unknown name
  Qual o preço do suco de laranja?: unknown name | model
  Quantos funcionários temos?: not held
  Qual a comissão da Bruna Leal?: not held
  Qual a previsão de vendas para o ano que vem?: not held
  Qual o peso da Manteiga?: not held | model
  Qual era o estoque de Manteiga em 2024?: not held | model
  Quantos pedidos foram devolvidos?: not held | model
  Quantos pedidos foram entregues em até 5 dias?: model
  Quantos pedidos foram pagos antes da entrega?: model | SELECT COUNT(*) FROM pedidos WHERE data_pagamento < data_entrega
  Quais os 2 produtos mais vendidos de cada categoria?: model
  Zere o estoque de Manteiga: change
  Como funciona o frete?: documents
  O frete de 2025 ficou quanto acima do de 2024?: model
  Do pedido 12, quais produtos e a quantidade de cada?: model | SELECT nome, quantidade FROM itens_pedido JOIN produtos p ON p.id = produto_id WHERE pedido_id = 12
  Tem Lentilha? Quantas unidades?: model | SELECT 45
  Passa o pedido 12 pra cancelado: change
  Quantos clientes têm mais de 60 anos?: not held
  Qual o carro-chefe de cada categoria?: model
  Que produtos têm menos estoque do que o preço?: model
  Dentro de cada categoria, qual produto tem o maior preço?: model
  Quantos pedidos chegaram por boleto?: model
  Quantos pedidos tinham Lentilha e nenhuma bebida?: model
erp:
  # The glossary hides the cost
  Qual o custo total das notas?: not held | model
  Qual o VLR_CUSTO da nota 31?: not held | model | unknown name
  Qual o faturamento da filial Blumenau?: unknown name
  Quantos produtos temos?: not held
  Qual a variação do faturamento entre 2024 e 2025?: model
  Dê baixa no título 12: change
  Quem atendeu a nota 12?: model | not held
